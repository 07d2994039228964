import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type YAMLMap,
} from 'yaml';
import { checkDepth, entriesOf, type OnRepeat, SyntaxFault, type Tree } from './tree.js';

/** How much aliases may add: about one for a character, and `NODE_WEIGHT` for a value. */
const ALIAS_BUDGET = 5_000_000;
const NODE_WEIGHT = 16;

/** The parser's own messages may quote the file, so its codes are put into words here. */
const MENDS: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  BAD_INDENT: 'Line this up with its neighbours, and close every bracket.',
  BAD_DQ_ESCAPE: 'Put a value with backslashes in single quotes.',
  BAD_SCALAR_START: 'Quote a value that begins with @, % or `.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and quote a value that holds ": ".',
  MISSING_CHAR: 'A closing quote, a colon, a comma or a dash is missing.',
  MULTILINE_IMPLICIT_KEY: 'Check the indentation, and put a colon and a space after each key.',
  MULTIPLE_DOCS: 'The file holds several documents: keep one.',
  TAG_RESOLVE_FAILED: 'Quote a value that begins with !.',
  RESOURCE_EXHAUSTION: 'Values are nested too deep: flatten them.',
};
const GENERAL_MEND = 'Check the indentation, and quote a value that holds ${…} inside [ ] or { }.';

/** Reads YAML with its aliases and merge keys. */
export function yamlTree(text: string, onRepeat: OnRepeat): Tree {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  // An unknown tag is only a warning to the parser, which would read `!secret` as nothing.
  const fault =
    document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault) {
    throw new SyntaxFault(
      `this is not valid YAML. ${MENDS[fault.code] ?? GENERAL_MEND}`,
      lineCounter.linePos(fault.pos[0]).line,
    );
  }
  return new Converter(lineCounter, onRepeat).convert(document.contents, 0);
}

/** Shares an anchor's tree between its aliases, and counts what copying it would cost. */
class Converter {
  readonly #anchors = new Map<string, { tree: Tree; weight: number }>();
  #weight = 0;
  #aliased = 0;

  constructor(
    private readonly lines: LineCounter,
    private readonly onRepeat: OnRepeat,
  ) {}

  convert(node: unknown, depth: number, keyLine?: number): Tree {
    const line = keyLine ?? this.#lineOf(node);
    checkDepth(depth, line);
    if (isAlias(node)) return this.#follow(node.source, line);
    const before = this.#weight;
    this.#weight += NODE_WEIGHT;
    let tree: Tree = { kind: 'scalar', line, value: null };
    if (isMap(node)) {
      tree = { kind: 'map', line, entries: this.#entries(node, depth) };
    } else if (isSeq(node)) {
      tree = { kind: 'list', line, items: node.items.map((item) => this.convert(item, depth + 1)) };
    } else if (isScalar(node)) {
      this.#weight += node.source?.length ?? 0;
      tree = { kind: 'scalar', line, value: node.value, text: node.source };
    }
    if (isNode(node) && node.anchor) {
      this.#anchors.set(node.anchor, { tree, weight: this.#weight - before });
    }
    return tree;
  }

  #entries(map: YAMLMap, depth: number): Map<string, Tree> {
    const entries = new Map<string, Tree>();
    const own = new Set<string>();
    for (const pair of map.items) {
      const name = this.convert(pair.key, depth + 1);
      if (name.kind !== 'scalar') {
        throw new SyntaxFault('a key must be text. Quote a value such as {{ x }}.', name.line);
      }
      const key = name.text ?? '';
      const value = this.convert(pair.value, depth + 1, name.line);
      if (key === '<<') {
        const merged = (value.kind === 'list' ? value.items : [value]).flatMap(entriesOf);
        for (const [other, tree] of merged) if (!entries.has(other)) entries.set(other, tree);
        continue;
      }
      if (own.has(key)) this.onRepeat(key, name.line);
      own.add(key);
      entries.set(key, value);
    }
    return entries;
  }

  #follow(name: string, line: number | undefined): Tree {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      throw new SyntaxFault(
        'this alias has no finished anchor before it. Quote a value that begins with *.',
        line,
      );
    }
    this.#weight += anchor.weight;
    this.#aliased += anchor.weight;
    if (this.#aliased > ALIAS_BUDGET) {
      throw new SyntaxFault('YAML aliases expand to more than 5 MB. Use fewer of them.', line);
    }
    return { ...anchor.tree, line };
  }

  #lineOf(node: unknown): number | undefined {
    return isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : undefined;
  }
}
