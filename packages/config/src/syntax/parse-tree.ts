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
  const first = text.search(/^[ \t]*[^\s#]/m);
  const start = first < 0 ? '' : text.slice(first).trimStart();
  if (JSON_START.test(start)) return jsonTree(text, onRepeat);
  return TOML_START.test(start) ? tomlTree(text) : yamlTree(text, onRepeat);
}
