import { type Config, formatConfig } from '@toolyard/config';
import { type MovedSecrets, type MoveSecretsOptions, moveSecrets } from '@toolyard/config/edit';
import { MASK } from '@toolyard/core/secrets';
import { keysInCode } from '../secrets/likely-secrets.js';
import { maskForPage } from '../secrets/mask-entry.js';

/** Who reads an export, and so what it leaves out. */
export interface Reader extends MoveSecretsOptions {
  /** The page gets no value of a variable or header, and a mask where no reference can stand. */
  isPage?: boolean;
}

/** A config with references in place of its secrets. */
export type Exported = Config & MovedSecrets;

/** Takes the secrets out of a config. With its variables set, it runs as the config did. */
export async function exportSet(config: Config, reader: Reader): Promise<Exported> {
  const forPage = reader.isPage && { mask: maskForPage, masksFixed: true };
  return { ...config, ...(await moveSecrets(config, { ...reader, ...forPage })) };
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
