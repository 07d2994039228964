import { stem } from 'porter2';
import { THESAURUS_ENTRIES } from './thesaurus-entries.js';

/** For a term, the others of like meaning. */
export const THESAURUS: ReadonlyMap<string, readonly string[]> = readEntries();

function readEntries(): Map<string, string[]> {
  const synonyms = new Map<string, string[]>();
  for (const entry of THESAURUS_ENTRIES.trim().split(/;\s|\n/)) {
    const terms = new Set(entry.split(' ').map((word) => stem(word)));
    for (const term of terms) {
      const others = [...terms].filter((other) => other !== term);
      synonyms.set(term, [...(synonyms.get(term) ?? []), ...others]);
    }
  }
  return synonyms;
}
