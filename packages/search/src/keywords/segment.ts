import type { ListedTool } from '@toolyard/core';
import type { Document, Fields } from './document.js';

/** One term's occurrences in one tool. */
interface Posting {
  /** The tool's place in its segment. */
  place: number;
  counts: Fields;
  lengths: Fields;
}

/** The inverted index of one extension's tools. It is replaced, never changed. */
export interface Segment {
  tools: readonly ListedTool[];
  documents: readonly Document[];
  postings: ReadonlyMap<string, readonly Posting[]>;
  /** Each tool's place, by its public and its original name. */
  places: ReadonlyMap<string, number>;
}

export function segmentOf(tools: readonly ListedTool[], documents: readonly Document[]): Segment {
  const postings = new Map<string, Posting[]>();
  for (const [place, document] of documents.entries()) {
    for (const [term, counts] of document.counts) {
      const posting = { place, counts, lengths: document.lengths };
      const known = postings.get(term);
      if (known) known.push(posting);
      else postings.set(term, [posting]);
    }
  }
  const places = new Map<string, number>();
  for (const [place, tool] of tools.entries())
    places.set(tool.originalName, place).set(tool.name, place);
  return { tools, documents, postings, places };
}
