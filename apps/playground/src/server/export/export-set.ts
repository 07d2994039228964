import { type Config, formatConfig, maskConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { keysInCode } from '../secrets/likely-secrets.js';
import { maskForPage, maskSecrets } from '../secrets/mask-entry.js';
import { hiddenValues, type Value, valueAt, withValues } from '../secrets/values.js';
import { type Stores, Variables } from './variables.js';

/** Who reads an export, and so what it leaves out. */
export interface Reader extends Stores {
  /** The page gets no value of a variable or header, and a mask where no reference can stand. */
  isPage?: boolean;
  /** Masks the secrets that are known to be in use. */
  redact<Data>(data: Data): Data;
  /** Whether a secret may stay where it is, in the entry of this name. Default: none may. */
  keeps?(secret: Value, entry?: string): boolean;
}

/** A config with references in place of its secrets. */
export interface Exported extends Config {
  /** What each of those variables must be set to. */
  variables: ReadonlyMap<string, string>;
  /** The places of what may be a secret, but where a reference would not be expanded. */
  fixed: string[];
}

/** Takes the secrets out of a config. With its variables set, it runs as the config did. */
export async function exportSet(config: Config, reader: Reader): Promise<Exported> {
  const { isPage, redact, keeps } = reader;
  const variables = new Variables(config, reader);
  const fixed: string[] = [];

  function sort<Data>(
    data: Data,
    masked: unknown,
    fitsIn: typeof Variables.fitsEntry,
    root: string[],
  ) {
    const fits = (it: Value): boolean => fitsIn(it, valueAt(masked, it.path));
    const hidden = hiddenValues(data, masked).filter((it) => !keeps?.(it, root[0]));
    const stuck = hidden.filter((it) => !fits(it));
    fixed.push(...stuck.map(({ path }) => [...root, ...path].join('.')));
    const masks = stuck.map((it) => ({ ...it, value: valueAt(masked, it.path) }));
    return [withValues(data, isPage ? masks : []), hidden.filter(fits)] as const;
  }

  const extensions: ExtensionConfig[] = [];
  for (const entry of config.extensions) {
    const masked = (isPage ? maskForPage : maskSecrets)(entry, redact);
    const sorted = sort(entry, masked, Variables.fitsEntry, [entry.name]);
    extensions.push(await variables.outOfEntry(...sorted));
  }
  const masked = redact(maskConfig(config).sections);
  const sorted = sort(config.sections, masked, Variables.fitsSections, []);
  const sections = await variables.outOfSections(...sorted);
  return { ...config, extensions, sections, variables: variables.values, fixed };
}

/** What the user should know of an export, a sentence each. */
export function notesOf(exported: Exported, how: { isPage?: boolean; isStored?: boolean }) {
  const { variables, fixed, invalid, extensions } = exported;
  const withKeys = extensions.filter((it) => keysInCode(it).length > 0).map(({ name }) => name);
  const notes: [string, string[]][] = [
    [
      how.isStored
        ? 'These variables are in the secret store'
        : 'Some values are left out. Set these variables',
      [...variables.keys()],
    ],
    [
      how.isPage
        ? `Write your own value in place of the ${MASK} in`
        : 'These may be secrets, and are kept as they were written',
      fixed,
    ],
    ['Code is kept as it was written, and seems to hold a key in', withKeys],
    ['Left out, since they could not be read', invalid.map(({ name }) => name)],
  ];
  const oneLine = (name: string): string => JSON.stringify(name).slice(1, -1);
  return notes.flatMap(([note, names]) =>
    names.length > 0 ? `${note}: ${names.map(oneLine).join(', ')}` : [],
  );
}

/** The text of a `toolyard.yaml`, with the notes at its top. */
export function textOf(exported: Exported, notes: readonly string[]): string {
  return notes.map((note) => `# ${note}\n`).join('') + formatConfig(exported);
}
