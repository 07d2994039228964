import type { ListedTool } from '@toolyard/core';
import { MAX_TEXT, nameText, notForText, parameterText } from '../tool-text.js';
import { spellOut, type Terms, termsOf } from './terms.js';
import { THESAURUS } from './thesaurus.js';

/** One number for each part of a tool that is weighed on its own. */
export interface Fields {
  name: number;
  description: number;
  parameters: number;
}

/** A tool split into terms. */
export interface Document {
  counts: Map<string, Fields>;
  lengths: Fields;
  /** The words of its own name, without its extension's. */
  nameWords: readonly string[];
  notFor: Terms;
}

export function documentOf(tool: ListedTool): Document {
  const counts = new Map<string, Fields>();
  const lengths = { name: 0, description: 0, parameters: 0 };
  const read = (field: keyof Fields, text: string) => {
    for (const [term, count] of termsOf(text.slice(0, MAX_TEXT))) {
      const fields = counts.get(term) ?? { name: 0, description: 0, parameters: 0 };
      fields[field] += count;
      lengths[field] += count;
      counts.set(term, fields);
    }
  };
  read('name', `${tool.extension} ${nameText(tool)}`);
  read('description', tool.description ?? '');
  read('parameters', parameterText(tool.inputSchema));
  const nameWords = [...termsOf(spellOut(nameText(tool).slice(0, MAX_TEXT))).keys()];
  return { counts, lengths, nameWords, notFor: termsOf(notForText(tool)) };
}

/** What a score is multiplied by, at most 1, for the terms of a query that are in `not_for`. */
export function notForFactor({ counts, notFor }: Document, query: Terms): number {
  let factor = 1;
  for (const [term, count] of notFor) {
    // A word that the tool also uses to say what it does is weaker evidence against it.
    const asked = query.has(term) || THESAURUS.get(term)?.some((synonym) => query.has(synonym));
    if (asked) factor *= (counts.has(term) ? 0.85 : 0.4) ** Math.min(count, 1);
  }
  return factor;
}
