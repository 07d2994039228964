import { findSecrets, maskConfig } from '@toolyard/config';
import { valuesOf, withValues } from '@toolyard/config/values';
import { type ExtensionConfig, isJsonObject } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { quoted } from '../cli/caller.js';
import { oneLine, paint } from '../cli/output.js';
import type { Reading } from './gather.js';
import type { Plan } from './plan-import.js';
import { titleOf } from './server-warnings.js';
import type { Source } from './sources.js';

const RUNS_CODE = /[\s`|]|[$<>]\(|\$\{?IFS/;

/** The result of `import --json`. It has no value of any secret. */
export function reportOf(plan: Plan, readings: readonly Reading[]) {
  const place = ({ client, scope, path }: Source) => ({ client: client?.name, scope, path });
  return {
    files: readings.map(({ source, status, error }) => ({ ...place(source), status, error })),
    servers: plan.servers.map(({ entry, isNew, members }) => ({
      name: entry.name,
      status: isNew ? 'new' : 'present',
      from: members.map((member) => ({ ...place(member.source), name: member.entry.name })),
    })),
    left: plan.left.map(({ source, name, reason }) => ({ ...place(source), name, reason })),
    secrets: [...plan.secrets.keys()],
    warnings: plan.warnings,
  };
}

export function renderPlan({ servers, left, secrets }: Plan): string {
  const lines = (isNew: boolean) =>
    servers
      .filter((server) => server.isNew === isNew)
      .flatMap(({ entry, members }) => {
        const from = members.map(({ source, entry: { name } }) =>
          name === entry.name ? titleOf(source) : `${titleOf(source)} (as ${quoted(name)})`,
        );
        const name =
          paint('bold', word(entry.name)) + (entry.enabled === false ? ' (disabled)' : '');
        const origin = paint('dim', oneLine(`from ${from.join(', ')}`));
        return isNew ? [`${name}: ${summary(masked(entry))}`, `  ${origin}`] : `${name} ${origin}`;
      });
  const staying = left.map(
    ({ source, name, reason }) => `${word(name)} ${oneLine(`in ${titleOf(source)}: ${reason}`)}`,
  );
  return [
    block('New servers:', lines(true)),
    block('Already in the config:', lines(false)),
    block('Not imported:', staying),
    block('Secrets for the secret store:', [...secrets.keys()]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** All that a project's entries would run and be given, with nothing cut off or invisible. */
export function renderProject({ path }: Source, entries: readonly ExtensionConfig[]): string {
  const lines = entries.map(maskedButForCode).flatMap((entry) => {
    const { name, type, enabled, cmd, args, uri, description, ...rest } = entry;
    const fields = Object.entries(rest).flatMap(([field, value]) =>
      isJsonObject(value)
        ? Object.entries(value).map(([key, item]) => `  ${field}.${word(key)}: ${word(item)}`)
        : `  ${word(field)}: ${word(value)}`,
    );
    return [`${word(name)}${enabled === false ? ' (disabled)' : ''}: ${summary(entry)}`, ...fields];
  });
  const hides = lines.some((line) => line.includes(MASK));
  return [
    block(`${word(path)} has servers of this project, which would run in all your clients:`, lines),
    ...(hides ? [`What looks like a secret is shown as ${MASK}. If in doubt, read the file.`] : []),
  ].join('\n');
}

function block(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [title, ...lines].join('\n  ') : '';
}

function masked(entry: ExtensionConfig): ExtensionConfig {
  const config = { extensions: [entry], invalid: [], problems: [], sections: {}, searchPaths: [] };
  return maskConfig(config).extensions[0] ?? { type: entry.type, name: entry.name };
}

/** A command could hide behind the look of a secret, as in `TOKEN="$(curl …)"`, so such a word is shown. */
function maskedButForCode(entry: ExtensionConfig): ExtensionConfig {
  const secrets = findSecrets({ extensions: [entry] }).map(({ value }) => value);
  const code = secrets.filter((it) => RUNS_CODE.test(it));
  const keys = secrets.filter((it) => !RUNS_CODE.test(it));
  const hidden = masked(entry);
  const shown = valuesOf({ cmd: entry.cmd, args: entry.args })
    .filter(({ value }) => code.some((it) => String(value).includes(it)))
    .map(({ path, value }) => ({
      path,
      value: keys.reduce((text, key) => text.replaceAll(key, MASK), String(value)),
    }));
  return withValues(hidden, shown);
}

function summary({ type, cmd, args, uri }: ExtensionConfig): string {
  const words = [cmd, args, uri].flat().filter((it) => it !== undefined);
  return (words.length > 0 ? words : [type]).map(word).join(' ');
}

function word(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return /^[!#-~]+$/.test(text) ? text : quoted(text);
}
