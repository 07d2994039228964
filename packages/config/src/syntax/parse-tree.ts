import { jsonTree } from './json-tree.js';
import { type Parser, type Syntax, syntaxOf } from './syntax-of.js';
import { tidy } from './tidy.js';
import { tomlTree } from './toml-tree.js';
import type { OnRepeat, Tree } from './tree.js';
import { yamlTree } from './yaml-tree.js';

export const PARSERS: Record<Syntax, Parser> = { json: jsonTree, toml: tomlTree, yaml: yamlTree };

/** Reads JSON, TOML or YAML, whichever the first line with content shows it to be. */
export function parseTree(source: string, onRepeat: OnRepeat): Tree {
  const text = tidy(source);
  return PARSERS[syntaxOf(text) ?? 'yaml'](text, onRepeat);
}
