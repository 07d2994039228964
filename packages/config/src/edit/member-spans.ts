import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isMap, isNode, isPair, parseDocument } from 'yaml';
import type { Span } from './lines.js';
import { TomlMembers } from './toml-members.js';

/** Parses a text, and tells where a member is written, from its key to the end of its value. */
export type SpansOf = (text: string) => (path: readonly string[]) => Span[];

export const jsonSpans: SpansOf = (text) => {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return (path) => {
    const member = root && findNodeAtLocation(root, [...path])?.parent;
    return member ? [[member.offset, member.offset + member.length]] : [];
  };
};

/** Where a top-level member is, if it is a map and its key is given once. */
export function onlyJsonMap(text: string, key: string): Span | undefined {
  const members = parseTree(text, [], { allowTrailingComma: true })?.children ?? [];
  const [member, again] = members.filter(({ children }) => children?.[0]?.value === key);
  const isOnly = member?.children?.[1]?.type === 'object' && !again;
  return isOnly ? [member.offset, member.offset + member.length] : undefined;
}

export const yamlSpans: SpansOf = (text) => {
  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false });
  return (path) => {
    const holder = document.getIn(path.slice(0, -1), true);
    const pair = isMap(holder) && holder.items.find(({ key }) => String(key) === path.at(-1));
    if (!pair || !isNode(pair.key) || !pair.key.range) return [];
    const [start] = pair.key.range;
    return [[start, start + text.slice(start, yamlEnd(pair)).trimEnd().length]];
  };
};

/** The range of a block takes in the comments after it, which may be about the next member. */
function yamlEnd(node: unknown): number {
  if (isPair(node)) return Math.max(yamlEnd(node.key), yamlEnd(node.value));
  if (!isNode(node)) return 0;
  return 'items' in node && !node.flow ? yamlEnd(node.items.at(-1)) : (node.range?.[1] ?? 0);
}

export const tomlSpans: SpansOf = (text) => {
  const members = new TomlMembers(text);
  return (path) => members.under(path).map(({ node }) => node.range);
};
