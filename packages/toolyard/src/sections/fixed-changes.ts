import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import { isJsonObject } from '@toolyard/core';
import { readSection } from './read-section.js';
import { ROWS } from './table.js';

/** The fields that differ between two configs and cannot change while Toolyard runs. */
export function fixedChanges(first: Config, next: Config): string[] {
  return [...ROWS].flatMap(([name, { fixed }]) => {
    if (!fixed) return [];
    const [before, after] = [fieldsOf(first, name), fieldsOf(next, name)];
    return Object.keys({ ...before, ...after })
      .filter((field) => !isDeepStrictEqual(before[field], after[field]))
      .map((field) => `${name}.${field}`);
  });
}

function fieldsOf(config: Config, name: string): Record<string, unknown> {
  const section = readSection(config, name);
  return isJsonObject(section) ? section : {};
}
