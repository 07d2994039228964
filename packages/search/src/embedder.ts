/** Turns texts into vectors that point the same way when the texts mean the same. */
export interface Embedder {
  /** One vector for each text, in order and all of one length. `kind` tells requests from descriptions of tools. */
  embed(texts: readonly string[], kind: 'query' | 'tool'): Promise<readonly ArrayLike<number>[]>;
}
