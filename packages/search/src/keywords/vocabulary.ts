import type { Segment } from './segment.js';

const MIN_PREFIX = 3;
// Shorter words are too often one letter away from an unrelated one.
const MIN_MISSPELT = 5;

/** The words of an index, for guessing what an unknown one was meant to be. */
export class Vocabulary {
  readonly #byInitial = new Map<string, Set<string>>();

  constructor(segments: readonly Segment[]) {
    for (const { postings } of segments) {
      for (const term of postings.keys()) {
        if (term.length < MIN_PREFIX) continue;
        const initial = term.charAt(0);
        this.#byInitial.set(initial, (this.#byInitial.get(initial) ?? new Set<string>()).add(term));
      }
    }
  }

  /** The words that begin with this one, or are one slip of the keyboard away from it. */
  near(term: string): string[] {
    if (term.length < MIN_PREFIX || /\d/.test(term)) return [];
    return [...(this.#byInitial.get(term.charAt(0)) ?? [])].filter(
      (word) =>
        word.startsWith(term) ||
        (Math.max(term.length, word.length) >= MIN_MISSPELT && isOneSlipApart(term, word)),
    );
  }
}

/** Whether one letter was added, dropped, replaced or swapped with the next. */
function isOneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const agree = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return agree(1, 0) || agree(0, 1) || agree(1, 1) || (swapped && agree(2, 2));
}
