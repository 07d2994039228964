/** BM25's inverse document frequency of a word that `holders` of `all` tools have. */
export function rarityOf(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
}
