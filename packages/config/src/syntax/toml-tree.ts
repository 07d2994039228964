import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { checkDepth, type ListTree, type MapTree, SyntaxFault, type Tree } from './tree.js';

/** Reads TOML. */
export function tomlTree(text: string): Tree {
  const assign = (table: MapTree, pair: AST.TOMLKeyValue, depth: number): void => {
    const path = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
    const last = path.pop() ?? '';
    const value = convert(pair.value, depth + path.length + 1);
    tableAt(table, path, pair.loc.start.line).entries.set(last, value);
  };
  const convert = (node: AST.TOMLContentNode, depth: number): Tree => {
    const { line } = node.loc.start;
    checkDepth(depth, line);
    if (node.type === 'TOMLArray') {
      return { kind: 'list', line, items: node.elements.map((item) => convert(item, depth + 1)) };
    }
    if (node.type === 'TOMLInlineTable') {
      const table: MapTree = { kind: 'map', line, entries: new Map() };
      for (const pair of node.body) assign(table, pair, depth);
      return table;
    }
    const spelling = text.slice(...node.range);
    const value = node.value instanceof Date ? spelling : node.value;
    return { kind: 'scalar', line, value, text: spelling };
  };

  const root: MapTree = { kind: 'map', line: 1, entries: new Map() };
  for (const node of parseToml(text).body[0].body) {
    if (node.type === 'TOMLKeyValue') {
      assign(root, node, 0);
      continue;
    }
    checkDepth(node.resolvedKey.length, node.loc.start.line);
    const table = tableAt(root, node.resolvedKey, node.loc.start.line);
    for (const pair of node.body) assign(table, pair, node.resolvedKey.length);
  }
  return root;
}

function parseToml(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const mend = /escape|unicode|code point/i.test(error.message)
      ? "Put a Windows path in single quotes, as in 'C:\\Users'."
      : 'Fix this line.';
    throw new SyntaxFault(`this is not valid TOML (${error.message}). ${mend}`, error.lineNumber);
  }
}

/** Finds or makes a table. A number in the path is an index into an array of tables. */
function tableAt(root: MapTree, path: readonly (string | number)[], line: number): MapTree {
  let current: Tree = root;
  for (const [index, step] of path.entries()) {
    const fresh: MapTree | ListTree =
      typeof path[index + 1] === 'number'
        ? { kind: 'list', line, items: [] }
        : { kind: 'map', line, entries: new Map() };
    if (current.kind === 'list') {
      const next: Tree = current.items[Number(step)] ?? fresh;
      current.items[Number(step)] = next;
      current = next;
    } else if (current.kind === 'map') {
      const next: Tree = current.entries.get(String(step)) ?? fresh;
      current.entries.set(String(step), next);
      current = next;
    }
  }
  if (current.kind === 'map') return current;
  throw new SyntaxFault('this key is both a table and a value. Remove one of them.', line);
}
