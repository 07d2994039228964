import { type Config, formatConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { fillMasks } from './masked-spots.js';

/** The fields in which `${env:NAME}` is looked up. */
const EXPANDED = ['cmd', 'args', 'envs', 'uri', 'headers'];
const SECRET_DEFAULT = /\$\{((?:env:)?)(\w+):-[^{}"]*\*{3}[^{}"]*\}/g;

/** Writes a masked config as YAML that runs: each secret becomes a reference to a variable. */
export function exportConfig(masked: Config): string {
  const variables = new Set<string>();
  // A name that the config already uses may stand for another value.
  const taken = new Set(JSON.stringify(masked.extensions).match(/\w+/g));
  const refer = (wanted: string): string => {
    const base = wanted
      .toUpperCase()
      .replace(/[^A-Z\d]+/g, '_')
      .replace(/^(?=\d)/, '_');
    let name = base;
    for (let count = 2; variables.has(name) || taken.has(name); count++) name = `${base}_${count}`;
    variables.add(name);
    return `\${env:${name}}`;
  };
  // A reference cannot stand inside another, so one whose default is secret loses the default.
  const withoutDefaults = (value: unknown): unknown =>
    JSON.parse(
      JSON.stringify(value).replace(SECRET_DEFAULT, (_, prefix: string, name: string) => {
        variables.add(name);
        return `\${${prefix}${name}}`;
      }),
    );
  const extensions = masked.extensions.map((entry): ExtensionConfig => {
    const fields = EXPANDED.filter((field) => entry[field] !== undefined).map((field) => [
      field,
      fillMasks(withoutDefaults(entry[field]), ({ path: [key], lead }) =>
        refer(`${entry.name}_${key ?? (lead || field)}`),
      ),
    ]);
    return { ...entry, ...Object.fromEntries(fields) };
  });
  const text = formatConfig({ ...masked, extensions });
  const unread = masked.invalid.map(({ name }) => JSON.stringify(name));
  const notes = [
    variables.size > 0 &&
      `Some values are left out. Set these variables: ${[...variables].join(', ')}`,
    text.includes(MASK) && `Write your own value in place of each ${MASK}.`,
    unread.length > 0 && `Left out, since they could not be read: ${unread.join(', ')}`,
  ];
  return notes.map((note) => (note ? `# ${note}\n` : '')).join('') + text;
}
