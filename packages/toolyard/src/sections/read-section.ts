import type { Config } from '@toolyard/config';
import { parseSubsections } from '@toolyard/sdk/sections';
import { ROWS } from './table.js';

/** The top-level keys that the reader of configs is to keep for the table. */
export function sectionKeys(): string[] {
  return [...ROWS].flatMap(([name, { read }]) => (read ? [] : name.split('.', 1)));
}

/** A section as it was written. Throws `CONFIG_INVALID` if the one that holds it has a wrong key. */
export function readSection(config: Config, name: string): unknown {
  const read = ROWS.get(name)?.read;
  if (read) return read(config);
  const sections: Record<string, unknown> = config.sections;
  const [parent = name, key] = name.split('.');
  if (key === undefined) return sections[name];
  const keys = [...ROWS.keys()].flatMap((other) =>
    other.startsWith(`${parent}.`) ? other.slice(parent.length + 1) : [],
  );
  return parseSubsections(parent, keys, sections[parent])[key];
}
