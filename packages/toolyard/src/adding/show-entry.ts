import type { ExtensionConfig } from '@toolyard/core';
import { findReferences, unescapeLiterals } from '@toolyard/core/variables';
import { oneLine } from '../cli/output.js';
import { clearWord, isClear } from '../cli/shell-word.js';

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
      `${clearWord(name)}=${shown(value, 'explicit')}`,
    ]),
    ...env_keys.map((name) => ['secret', clearWord(name)]),
    ...Object.entries(headers ?? {}).map(([name, value]) => [
      'header',
      `${clearWord(name)}: ${shown(value, 'all')}`,
    ]),
  ];
  return rows.map(([label = '', value]) => `  ${label.padEnd(9)} ${value}`).join('\n');
}

/** A publisher's prose, as one short line. */
export function remark(text: string): string {
  const line = [...oneLine(text.replace(/[\p{Cf}\p{Cs}]/gu, ''))];
  return line.length > MAX_REMARK ? `${line.slice(0, MAX_REMARK).join('')}…` : line.join('');
}

/** A reference stands outside of quotes, and text that only looks like one inside them. */
function shown(value: unknown, syntax: 'explicit' | 'all'): string {
  const text = String(value);
  const quoted = (part: string): string => part && clearWord(unescapeLiterals(part, syntax));
  let [line, done] = ['', 0];
  for (const { text: reference, index } of findReferences(text, syntax)) {
    line +=
      quoted(text.slice(done, index)) + (isClear(reference) ? reference : clearWord(reference));
    done = index + reference.length;
  }
  return line + quoted(text.slice(done)) || "''";
}
