import type { Warn } from './problems.js';
import { entriesOf, type Tree } from './syntax/tree.js';

const INTEGER = /^[+-]?\d[\d_]*$/;

/** Warns of each integer that loses digits as a number, as a 64-bit id does. */
export function warnOfRounding(tree: Tree, warn: Warn): void {
  if (tree.kind === 'scalar') {
    const { value, text = '', line } = tree;
    if (typeof value === 'number' && INTEGER.test(text) && !Number.isSafeInteger(value))
      warn('an integer here is too long, and is rounded. Put it in quotes.', line);
    return;
  }
  const inner = tree.kind === 'list' ? tree.items : entriesOf(tree).map(([, value]) => value);
  for (const item of inner) warnOfRounding(item, warn);
}
