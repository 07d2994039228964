import type { Source, Word } from './word.js';

/** A variable that a command sets. */
export interface Assignment {
  name: string;
  /** What has to go with it: `A=1`, or `--env` and `A=1`. Empty if it cannot be cut out. */
  words: readonly Word[];
  /** The shell statement that does nothing else but make `count` assignments. */
  statement?: { word: Word; count: number };
}

/** A word's new text, or `undefined` to remove it. */
type Change = string | undefined;

/** Cuts assignments out of a command. Only the words that enclose one are written anew. */
export function cutAssignments(command: readonly Word[], cut: readonly Assignment[]): string[] {
  const changes = new Map<Word, Change>();
  for (const { words, statement } of cut) {
    // With nothing left, `A=1 && b` would not parse, and `export` would print every variable.
    if (statement && cut.filter((it) => it.statement === statement).length === statement.count) {
      changes.set(statement.word, ':');
    } else for (const word of words) changes.set(word, undefined);
  }
  const inner = new Map<Word, Map<Word, Source>>();
  for (const changed of changes.keys()) {
    for (let word = changed; word.source; word = word.source.outer) {
      const { outer } = word.source;
      inner.set(outer, (inner.get(outer) ?? new Map()).set(word, word.source));
    }
  }

  const rewrite = (word: Word): Change => {
    if (changes.has(word)) return changes.get(word);
    const parts = [...(inner.get(word) ?? [])].sort(([, a], [, b]) => a.start - b.start);
    let text = '';
    let from = 0;
    for (const [part, { start, end, encode }] of parts) {
      const change = rewrite(part);
      if (start < from || change === part.text) continue;
      if (change === undefined && end - start === word.text.length) return undefined;
      const written = change === undefined ? '' : encode(change);
      if (written === undefined) continue;
      text += word.text.slice(from, start) + written;
      from = end;
    }
    return text + word.text.slice(from);
  };
  return command.flatMap((word) => rewrite(word) ?? []);
}
