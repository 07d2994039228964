import type { Pause } from '../pacer.js';
import { type Block, blocksOf } from './blocks.js';
import { clausesOf } from './clauses.js';

/** A piece of a request that may need a tool of its own. */
export interface Part {
  text: string;
  /** From 0 to 1: how likely it is to ask for something, and not only to give background. */
  weight: number;
  /** Whether it is among the first or the last that the person wrote. */
  isEdge: boolean;
}

// Fits the window of a small embedding model, even at one token for each character.
const MAX_PART_LENGTH = 400;
const PIECE = new RegExp(`.{1,${MAX_PART_LENGTH}}(?:\\s|$)|.{1,${MAX_PART_LENGTH}}`, 'gsu');
// In a long text, people ask at the start, at the end or in a list.
const EDGE_PARTS = 8;
const WEIGHTS = { item: 1, prose: 0.75, pasted: 0.5 };
// Past this many, neighbours share a part, so that a text of tiny sentences costs no more than another.
const CROWD = 1000;

/** The distinct parts of a request, in its order. Together they hold all of its text. */
export async function partsOf(query: string, pause: Pause): Promise<Part[]> {
  const pieces: Block[] = [];
  for (const { text, kind } of await blocksOf(query, pause)) {
    for (const clause of kind === 'pasted' ? [text] : clausesOf(text)) {
      await pause();
      for (const piece of piecesOf(clause)) pieces.push({ text: piece, kind });
    }
  }
  const written = pieces.filter(({ kind }) => kind !== 'pasted');
  const edges = new Set([...written.slice(0, EDGE_PARTS), ...written.slice(-EDGE_PARTS)]);
  const crowded = pieces.length > CROWD;
  const parts: Part[] = [];
  let open: Part | undefined;
  for (const piece of pieces) {
    const { text, kind } = piece;
    const isEdge = edges.has(piece);
    if (crowded && !isEdge && open && open.text.length + text.length < MAX_PART_LENGTH) {
      open.text += ` ${text}`;
      continue;
    }
    const part = { text, weight: isEdge ? 1 : WEIGHTS[kind], isEdge };
    parts.push(part);
    open = isEdge ? undefined : part;
  }
  return distinct(parts);
}

function piecesOf(text: string): string[] {
  return (text.match(PIECE) ?? []).flatMap((piece) =>
    /[\p{L}\p{N}]/u.test(piece) ? piece.trim() : [],
  );
}

function distinct(parts: readonly Part[]): Part[] {
  const byText = new Map<string, Part>();
  for (const part of parts) {
    if (part.isEdge || !byText.has(part.text)) byText.set(part.text, part);
  }
  return [...byText.values()];
}
