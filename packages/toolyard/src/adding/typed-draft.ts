import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { usageError } from '../cli/usage-error.js';
import type { Draft } from './draft.js';

/** The entry for a command that the user typed. `file` is the config that it will be saved in. */
export function commandDraft(name: string, words: readonly string[], file: string): Draft {
  // Only a config in this folder is sure to be used from here.
  const isLocal = dirname(resolve(file)) === process.cwd();
  // As in a shell, variables may be set in front of the program.
  const count = Math.max(
    0,
    words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word)),
  );
  const placed = words.map((word, index) =>
    isLocal ? word : withAbsolutePath(word, index < count),
  );
  const envs = new Map(
    placed.slice(0, count).map((pair) => [pair.replace(/=.*/s, ''), [pair.replace(/^\w+=/, '')]]),
  );
  return { name, type: 'stdio', envs, command: placed.slice(count).map((word) => [[word]]) };
}

/** The entry for an address that the user typed. */
export function urlDraft(name: string, url: string): Draft {
  if (!url.includes('$') && !URL.canParse(url)) {
    throw usageError('That is not a valid URL. Write it as https://HOST/PATH.');
  }
  return { name, type: 'streamable_http', uri: [url] };
}

/** A path may be the whole word, or the value of a flag or variable. One with a colon may be a list. */
function withAbsolutePath(word: string, isVariable: boolean): string {
  const [, key, value = ''] = /^([\w-]+=)(\.\.?(?:[/\\][^:,;]*)?)$/.exec(word) ?? [];
  if (key && (isVariable || key.startsWith('-'))) return key + resolve(value);
  return !isVariable && isRelativePath(word) ? resolve(word) : word;
}

/** A bare word such as `git` may be a package's name as well as a folder's, and is left alone. */
function isRelativePath(word: string): boolean {
  if (/^\.\.?(?:[/\\]|$)/.test(word)) return true;
  return /^[\w.].*(?:[/\\]|\.\w+$)/.test(word) && existsSync(word);
}
