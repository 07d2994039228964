import { plainText } from '@toolyard/config/values';
import type { ExtensionConfig } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { oneLine } from '../cli/output.js';

/** Other characters, and runs of spaces, can hide text, reorder it or pass for something else. */
const UNCLEAR = /[^ -~]| (?= )|(?<= ) /gu;
const MAX_REMARK = 200;

/** All that decides what an entry runs or where it connects. Nothing in it is masked or cut. */
export function showEntry({
  cmd,
  args,
  cwd,
  uri,
  envs = {},
  env_keys = [],
  headers,
}: ExtensionConfig): string {
  const words = [cmd, ...(Array.isArray(args) ? args : [])].map((word) => shown(word, 'explicit'));
  const rows = [
    cmd === undefined ? ['URL', shown(uri, 'all')] : ['command', words.join(' ')],
    ...(cwd === undefined ? [] : [['folder', shown(cwd, 'all')]]),
    ...Object.entries(envs).map(([name, value]) => [
      'variable',
      `${shellWord(name)}=${shown(value, 'explicit')}`,
    ]),
    ...env_keys.map((name) => ['secret', shellWord(name)]),
    ...Object.entries(headers ?? {}).map(([name, value]) => [
      'header',
      `${shellWord(name)}: ${shown(value, 'all')}`,
    ]),
  ];
  return rows.map(([label = '', value]) => `  ${label.padEnd(9)} ${value}`).join('\n');
}

/** A word as it would be typed in a shell, with an escape for each character that is not plain to see. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (word.search(UNCLEAR) < 0) return `'${word.replaceAll("'", "'\\''")}'`;
  const escaped = word.replace(/['\\]/g, '\\$&').replace(UNCLEAR, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    if (code.length <= 2 && character < '\x80') return `\\x${code.padStart(2, '0')}`;
    return code.length <= 4 ? `\\u${code.padStart(4, '0')}` : `\\U${code.padStart(8, '0')}`;
  });
  return `$'${escaped}'`;
}

/** A publisher's prose, as one short line. */
export function remark(text: string): string {
  const line = [...oneLine(text.replace(/[\p{Cf}\p{Cs}]/gu, ''))];
  return line.length > MAX_REMARK ? `${line.slice(0, MAX_REMARK).join('')}…` : line.join('');
}

/** A reference stands outside of quotes, and text that only looks like one inside them. */
function shown(value: unknown, syntax: 'explicit' | 'all'): string {
  const text = String(value);
  const quoted = (part: string): string => part && shellWord(plainText(part, syntax === 'all'));
  let [line, done] = ['', 0];
  for (const { text: reference, index } of findReferences(text, syntax)) {
    const isPlain = reference.search(UNCLEAR) < 0;
    line += quoted(text.slice(done, index)) + (isPlain ? reference : shellWord(reference));
    done = index + reference.length;
  }
  return line + quoted(text.slice(done)) || "''";
}
