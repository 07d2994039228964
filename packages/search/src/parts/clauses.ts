const SENTENCE_END = /(?<=[.?!;]["')\]]?)\s+|(?<=[。？！；])|$/gu;
const JOINT =
  /,? (?:and then|and also|as well as|and|then|also|plus|after that),? |, |，?(?:然后|并且|接着|最后|另外|同时|以及)|，[再并]?|(?<=\p{sc=Hiragana})、/giu;
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const WORD = new RegExp(`[${UNSPACED}]{2}|[^\\s${UNSPACED}]+`, 'gu');
// Fewer words beside an `and` or a comma are mostly one of a list of things, as in "salt and pepper".
const MIN_WORDS = 3;

/** The sentences of a text, each cut where it goes on to something else. */
export function* clausesOf(text: string): Generator<string> {
  const line = text.replace(/\s+/g, ' ');
  let start = 0;
  for (const { index, 0: gap } of line.matchAll(SENTENCE_END)) {
    yield* cutAtJoints(line.slice(start, index));
    start = index + gap.length;
  }
}

function* cutAtJoints(sentence: string): Generator<string> {
  let start = 0;
  for (const { index, 0: joint } of sentence.matchAll(JOINT)) {
    const before = sentence.slice(start, index);
    const end = index + joint.length;
    if (!isClause(before) || !isClause(sentence.slice(end))) continue;
    yield before;
    start = end;
  }
  yield sentence.slice(start);
}

function isClause(text: string): boolean {
  return text.length > 40 || (text.match(WORD)?.length ?? 0) >= MIN_WORDS;
}
