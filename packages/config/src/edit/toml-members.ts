import { type AST, parseTOML } from 'toml-eslint-parser';

/** Keys from the root. A number is an index into an array. */
export type TomlPath = readonly (string | number)[];

/** A table with a header, a key with its value, or an item of an array. */
export interface TomlMember {
  path: TomlPath;
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;
}

/** Where everything in a TOML text is. One table can be spread over headers and dotted keys. */
export class TomlMembers {
  /** In the order of the text, each before its parts. */
  readonly all: TomlMember[] = [];
  readonly program: AST.TOMLProgram;

  constructor(text: string) {
    this.program = parseTOML(text);
    for (const node of this.program.body[0].body) {
      if (node.type === 'TOMLKeyValue') {
        this.#addPair(node, []);
        continue;
      }
      this.all.push({ path: node.resolvedKey, node });
      for (const pair of node.body) this.#addPair(pair, node.resolvedKey);
    }
  }

  /** The members that together define a path, without their parts. */
  under(path: TomlPath): TomlMember[] {
    let end = 0;
    return this.all.filter((member) => {
      if (!startsWith(member.path, path) || member.node.range[0] < end) return false;
      end = member.node.range[1];
      return true;
    });
  }

  #addPair(node: AST.TOMLKeyValue, base: TomlPath): void {
    const path = [...base, ...node.key.keys.map(nameOf)];
    this.all.push({ path, node });
    this.#addParts(node.value, path);
  }

  #addParts(node: AST.TOMLContentNode, path: TomlPath): void {
    if (node.type === 'TOMLInlineTable') for (const pair of node.body) this.#addPair(pair, path);
    if (node.type !== 'TOMLArray') return;
    for (const [index, item] of node.elements.entries()) {
      this.all.push({ path: [...path, index], node: item });
      this.#addParts(item, [...path, index]);
    }
  }
}

function nameOf(key: AST.TOMLBare | AST.TOMLQuoted): string {
  return key.type === 'TOMLBare' ? key.name : key.value;
}

export function startsWith(path: TomlPath, start: TomlPath): boolean {
  return start.every((step, index) => path[index] === step);
}
