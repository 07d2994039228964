import { dirname, join } from 'node:path';
import { TextFile } from '@toolyard/config/edit';
import { type ExtensionConfig, isJsonObject, literal } from '@toolyard/core';
import { parseDocument } from 'yaml';

/** What Goose keeps in the `secrets.yaml` beside its config, where it has no keyring. */
export async function readGooseSecrets(
  config: string,
  warn: (message: string) => void,
): Promise<ReadonlyMap<string, string>> {
  const path = join(dirname(config), 'secrets.yaml');
  const unread = (why: string) => {
    warn(`${path} ${why}, so its secrets are not imported.`);
    return new Map();
  };
  let text: string;
  try {
    ({ text } = await TextFile.open(path));
  } catch {
    return unread('is not a text file of at most 5 MB that you may read');
  }
  // Every value stays text. The parser's own messages quote the line, secret and all.
  const document = parseDocument(text, { schema: 'failsafe', logLevel: 'silent' });
  const [fault] = document.errors;
  if (fault) return unread(`is not valid YAML on line ${fault.linePos?.[0].line ?? 1}`);
  const values: unknown = document.toJS();
  return new Map(
    Object.entries(isJsonObject(values) ? values : {}).flatMap(([name, value]) =>
      typeof value === 'string' && value !== '' ? [[name, value]] : [],
    ),
  );
}

/** The entry with the values of its `env_keys` in `envs`. They stay in `env_keys`, which marks them as secret. */
export function withGooseSecrets(
  entry: ExtensionConfig,
  secrets: ReadonlyMap<string, string>,
): ExtensionConfig {
  const found = (entry.env_keys ?? []).flatMap((name) => {
    const value = secrets.get(name);
    return value === undefined ? [] : [[name, literal(value)]];
  });
  if (found.length === 0) return entry;
  return { ...entry, envs: { ...Object.fromEntries(found), ...entry.envs } };
}
