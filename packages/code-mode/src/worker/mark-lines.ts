import { type AnyNode, parse } from 'acorn';

const UNMARKED = ['VariableDeclaration', 'ReturnStatement'];

/**
 * QuickJS notes no line for some statements, so a failing `const { rows } = data` would be blamed on an
 * earlier one. It does note the line of an expression, so each of those statements gets one before it.
 */
export function markLines(code: string): string {
  const starts = unmarkedIn(parse(code, { ecmaVersion: 'latest' })).sort((a, b) => a - b);
  return [0, ...starts].map((start, index) => code.slice(start, starts[index])).join('0;');
}

/** Only a statement in a list can take another beside it, unlike one in the head of a `for`. */
function unmarkedIn(part: unknown, isListed = false): number[] {
  if (typeof part !== 'object' || part === null) return [];
  const inner = Object.values(part).flatMap((child) => unmarkedIn(child, Array.isArray(part)));
  const { type, start } = part as AnyNode;
  return isListed && UNMARKED.includes(type) ? [start, ...inner] : inner;
}
