import { copyDigits, digitsAt, mayHoldDigits } from './exact-number.js';

/**
 * `JSON.stringify`, with the same parameters and errors, that writes each number with the digits that
 * `parseJson` read or `setExactNumber` gave it.
 */
export function stringifyJson(
  value: unknown,
  replacer?: ((this: unknown, key: string, value: unknown) => unknown) | null,
  indent?: number,
): string {
  if (!mayHoldDigits(value)) return JSON.stringify(value, replacer ?? undefined, indent);
  // Node 20 has no JSON.rawJSON, so digits go in as strings with a mark that no data can foresee.
  const mark = `#${crypto.getRandomValues(new Uint32Array(4)).join('')}#`;
  function marking(this: object, key: string, given: unknown): unknown {
    const member = replacer ? replacer.call(this, key, given) : given;
    if (member !== given) keepOwnDigits(given, member);
    const digits = typeof member === 'number' ? digitsAt(this, key, member) : undefined;
    return digits === undefined ? member : mark + digits;
  }
  const [head = '', ...marked] = JSON.stringify(value, marking, indent).split(`"${mark}`);
  return head + marked.map((piece) => piece.replace('"', '')).join('');
}

/** A replacer may give a copy of an object, for example with its keys sorted. */
function keepOwnDigits(given: unknown, copy: unknown): void {
  if (given && copy && typeof given === 'object' && typeof copy === 'object')
    copyDigits(given, copy);
}
