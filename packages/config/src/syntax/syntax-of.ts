import type { OnRepeat, Tree } from './tree.js';

export type Syntax = 'json' | 'toml' | 'yaml';

/** Reads a tidied text of one syntax. */
export type Parser = (text: string, onRepeat: OnRepeat) => Tree;

const JSON_START = /^(?:\/[/*]|\{\s*(?:["\u201c}/]|$))/;
const TOML_START = /^(?:\[\[?[ \t]*[\w"'-]|(?:[\w. \t-]|"[^"\n]*"|'[^'\n]*'){1,200}=)/;

/** Gives `undefined` for a text that is empty or has only `#` comments. */
export function syntaxOf(text: string): Syntax | undefined {
  const first = text.search(/^[ \t]*[^\s#]/m);
  if (first < 0) return undefined;
  const start = text.slice(first).trimStart();
  if (JSON_START.test(start)) return 'json';
  return TOML_START.test(start) ? 'toml' : 'yaml';
}
