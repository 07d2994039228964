import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { checkDepth, type OnRepeat, SyntaxFault, type Tree } from './tree.js';

/** Reads JSON, in which comments and trailing commas are allowed. */
export function jsonTree(text: string, onRepeat: OnRepeat): Tree {
  const convert = (node: ValueNode, line: number, depth: number): Tree => {
    checkDepth(depth, line);
    if (node.type === 'Array') {
      const items = node.elements.map(({ value, loc }) =>
        convert(value, loc.start.line, depth + 1),
      );
      return { kind: 'list', line, items };
    }
    if (node.type === 'Object') {
      const entries = new Map<string, Tree>();
      for (const { name, value, loc } of node.members) {
        const key = name.type === 'String' ? name.value : name.name;
        if (entries.has(key)) onRepeat(key, loc.start.line);
        entries.set(key, convert(value, loc.start.line, depth + 1));
      }
      return { kind: 'map', line, entries };
    }
    const spelling = text.slice(node.loc.start.offset, node.loc.end.offset);
    return { kind: 'scalar', line, value: 'value' in node ? node.value : null, text: spelling };
  };
  const root = parseJson(text);
  return convert(root, root.loc.start.line, 0);
}

function parseJson(text: string): ValueNode {
  try {
    return parse(text, { mode: 'jsonc', allowTrailingCommas: true }).body;
  } catch (error) {
    if (!(error instanceof Error && 'offset' in error && 'line' in error)) throw error;
    const mend = mendAt(text, Number(error.offset), error.message);
    throw new SyntaxFault(`this is not valid JSON. ${mend}`, Number(error.line));
  }
}

function mendAt(text: string, offset: number, complaint: string): string {
  const rest = text.slice(offset, offset + 20);
  if (text.slice(Math.max(0, offset - 6), offset + 1).includes('\\'))
    return 'Write each backslash twice, as in "C:\\\\Users".';
  if (/^[“”‘’']/.test(rest)) return 'Use straight double quotes.';
  if (rest.startsWith('\u00a0')) return 'Replace the no-break space with a plain one.';
  if (/^-?(?:NaN|Infinity)/.test(rest)) return 'NaN and Infinity are not allowed: give a number.';
  if (complaint.includes('end of input') || offset >= text.trimEnd().length) {
    return 'The file ends too soon: close every quote and bracket.';
  }
  return 'Look for a missing comma, quote or bracket on this line or the one before.';
}
