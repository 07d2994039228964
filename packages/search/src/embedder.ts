/** A list of numbers that stands for a text. Its length is the same for every text. */
export type Vector = ArrayLike<number>;

/** Turns texts into vectors that point the same way when the texts mean the same. */
export interface Embedder {
  /** One vector for each text, in order. `kind` tells requests from descriptions of tools. */
  embed(texts: readonly string[], kind: 'query' | 'tool'): Promise<readonly Vector[]>;
}
