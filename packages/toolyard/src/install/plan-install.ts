import { isDeepStrictEqual } from 'node:util';
import { type Config, parseConfig } from '@toolyard/config';
import { MemberEditor, type TextFile } from '@toolyard/config/edit';
import { extensionKey, isJsonObject, type SecretStore } from '@toolyard/core';
import type { ConfigChoice } from '../cli/config-choice.js';
import type { ClientFile } from '../clients/client-files.js';
import type { Desktop } from '../clients/clients.js';
import { type ImportedEntries, importedEntries } from '../clients/imported-entries.js';
import { blockedVariables } from '../wiring/blocked-variables.js';
import type { Backup } from './backups.js';
import { cannotEdit, dataOf, valueAt } from './client-file.js';
import { outdatedRules, refuseIfBarred } from './client-rules.js';
import type { GatewayCommand } from './gateway-command.js';
import { GATEWAY_NAME, gatewayEntry, serves } from './gateway-entry.js';
import { leftInPlace, listedIn, listingOf } from './listed-entries.js';
import { findGateway, type Restored, restore } from './restore.js';

/** What all clients are pointed at. */
export interface Gateway {
  command: GatewayCommand;
  config: Config;
  secrets: Pick<SecretStore, 'get'>;
  /** How the user named the config, for the commands that are suggested. */
  choice?: ConfigChoice;
}

/** What a client's file is to become. */
export interface InstallPlan {
  /** The file without any gateway of ours, which an uninstall goes back to. */
  base: Restored;
  text: string;
  /** Whether the file says this already. */
  isSame: boolean;
  /** The keys that lead to the gateway's entry. */
  entry: string[];
  /** The keys that lead to each entry of `base` that `text` lacks. */
  taken: string[][];
  left: ImportedEntries['left'];
  warnings: string[];
}

/** A further install undoes the earlier one in memory and starts over, so one backup is always enough. */
export async function planInstall(
  target: ClientFile,
  file: TextFile,
  earlier: Backup | undefined,
  { command, config, secrets, choice }: Gateway,
  desktop: Desktop,
): Promise<InstallPlan> {
  const { client, path } = target;
  const now = dataOf(path, file.text);
  const editor = new MemberEditor(path);
  const { bytes, text: current } = file;
  const base = earlier
    ? restore(file, earlier)
    : { bytes, text: current, isExact: true, clashes: [], isLossy: false };
  const root = base.text === current ? now : editor.get(base.text);
  const listing = listingOf(client, root);
  const [top = ''] = listing;
  if (!isJsonObject(valueAt(root, listing) ?? {}))
    throw cannotEdit(path, `"${listing.join('.')}" must be a map of servers by name.`);
  const listed = listedIn(client, root);

  const source = listed.length > 0 ? base.text : '';
  const found = await importedEntries({ ...target, source }, config, desktop, secrets, choice);
  const isSameSet = isDeepStrictEqual(earlier?.configs, command.configs);
  const taking = listed.filter(({ keys, name }) => {
    // One that has since been changed in the shared set, or removed from it, must not come back.
    const wasTaken = isSameSet && earlier?.taken.some((it) => isDeepStrictEqual(it, keys));
    if (wasTaken && valueAt(now, keys) === undefined) return true;
    const isOnly = listed.filter((it) => it.name === name).length === 1;
    return isOnly && found.imported.some((it) => it.name === name);
  });
  const names = taking.map(({ name }) => name);

  const installed = earlier && findGateway(now, earlier);
  const adopted = listed.find(({ fields }) => serves(fields, command.configs))?.keys;
  const known =
    adopted ?? (installed && valueAt(root, installed) === undefined ? installed : undefined);
  const name = known?.at(-1) ?? freeName(listed.flatMap((it) => [it.name, it.keys.at(-1) ?? '']));
  const entry = known ?? [...listing, name];
  const before = parseConfig({ ...Object(root), projects: undefined }, { file: path }).extensions;
  const { fields } = gatewayEntry(client, {
    name,
    command,
    taken: before.filter((it) => names.includes(it.name)),
    previous: valueAt(now, installed ?? entry),
    root,
  });
  const { part, whole } = editor.focus(base.text, top);
  const edited = editor.cut(editor.set(part, entry, fields), ...taking.map(({ keys }) => keys));
  const next = { ...Object(root), [top]: editor.get(edited, [top]) };
  refuseIfBarred(target, { ...next, projects: undefined }, name);

  const moved = config.extensions.filter(({ name }) =>
    found.imported.some((it) => it.extension === name && names.includes(it.name)),
  );
  return {
    base,
    text: whole(edited),
    isSame: isDeepStrictEqual(next, now),
    entry,
    taken: [...taking.map(({ keys }) => keys), ...(adopted ? [adopted] : [])],
    left: leftInPlace(client, root, found, [...names, name]),
    warnings: [
      ...found.imported.flatMap((it) => (names.includes(it.name) ? it.warnings : [])),
      ...(await blockedVariables({ ...config, extensions: moved })).map(({ message }) => message),
      ...(await outdatedRules(target, root, names, desktop)),
    ],
  };
}

function freeName(used: readonly string[]): string {
  const keys = new Set(used.map(extensionKey));
  let name = GATEWAY_NAME;
  for (let count = 2; keys.has(extensionKey(name)); count++) name = `${GATEWAY_NAME}-${count}`;
  return name;
}
