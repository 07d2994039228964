const SENTENCE_END = /(?<=[.?!;]["')\]]?)\s+|(?<=[。？！；])/u;
const JOINT =
  /,? (?:and then|and also|as well as|and|then|also|plus|after that),? |, |，?(?:然后|并且|接着|最后|另外|同时|以及)|，[再并]?/giu;
const WORD = /\p{sc=Han}{2}|[^\s\p{sc=Han}]+/gu;
// Fewer words beside an `and` or a comma are mostly one of a list of things, as in "salt and pepper".
const MIN_WORDS = 3;

/** The sentences of a text, each cut where it goes on to something else. */
export function clausesOf(text: string): string[] {
  return text.replace(/\s+/g, ' ').split(SENTENCE_END).flatMap(cutAtJoints);
}

function cutAtJoints(sentence: string): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const { index, 0: joint } of sentence.matchAll(JOINT)) {
    const before = sentence.slice(start, index);
    const end = index + joint.length;
    if (!isClause(before) || !isClause(sentence.slice(end))) continue;
    clauses.push(before);
    start = end;
  }
  return [...clauses, sentence.slice(start)];
}

function isClause(text: string): boolean {
  return text.length > 40 || (text.match(WORD)?.length ?? 0) >= MIN_WORDS;
}
