import { jsonTree } from './json-tree.js';
import { tidy } from './tidy.js';
import { tomlTree } from './toml-tree.js';
import type { OnRepeat, Tree } from './tree.js';
import { yamlTree } from './yaml-tree.js';

const JSON_START = /^(?:\/[/*]|\{\s*(?:["“}/]|$))/;
const TOML_START = /^(?:\[\[?[ \t]*[\w"'-]|(?:[\w. \t-]|"[^"\n]*"|'[^'\n]*'){1,200}=)/;

/** Reads JSON, TOML or YAML, whichever the first line with content shows it to be. */
export function parseTree(source: string, onRepeat: OnRepeat): Tree {
  const text = tidy(source);
  const syntax = syntaxOf(text);
  if (syntax === 'json') return jsonTree(text, onRepeat);
  return syntax === 'toml' ? tomlTree(text) : yamlTree(text, onRepeat);
}

/** Gives `undefined` for a text that is empty or has only `#` comments. */
export function syntaxOf(text: string): 'json' | 'toml' | 'yaml' | undefined {
  const first = text.search(/^[ \t]*[^\s#]/m);
  if (first < 0) return undefined;
  const start = text.slice(first).trimStart();
  if (JSON_START.test(start)) return 'json';
  return TOML_START.test(start) ? 'toml' : 'yaml';
}
