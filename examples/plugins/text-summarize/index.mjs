let bySentence;
let byWord;

export function setup({ config }) {
  bySentence = new Intl.Segmenter(config.language, { granularity: 'sentence' });
  byWord = new Intl.Segmenter(config.language, { granularity: 'word' });
}

/** Keeps the sentences whose words recur most in the others, in their original order. */
export default async function summarize({ text, sentences: wanted }, context) {
  // A line break within a paragraph would count as the end of a sentence.
  const flowing = text.replace(/(?<!\n)\r?\n(?!\r?\n)/g, ' ');
  const sentences = Array.from(bySentence.segment(flowing), ({ segment }, index) => ({
    index,
    text: segment.trim(),
    words: wordsOf(segment),
  })).filter(({ words }) => words.length > 0);
  if (sentences.length === 0) throw context.error('NO_SENTENCES');

  const counts = new Map();
  for (const word of sentences.flatMap(({ words }) => words)) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  // Short words are mostly grammar, so they weigh less.
  const weightOf = (word) => (counts.get(word) - 1) * Math.min(word.length, 6) ** 2;
  const kept = sentences
    .map((sentence) => {
      const weight = sentence.words.reduce((sum, word) => sum + weightOf(word), 0);
      return { ...sentence, score: weight / Math.sqrt(sentence.words.length) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, wanted)
    .sort((a, b) => a.index - b.index);

  context.services.log.debug(`Kept ${kept.length} of ${sentences.length} sentences`);
  context.metric('sentences_read', sentences.length);
  const summary = kept.map((sentence) => sentence.text).join(' ');
  return { summary, kept: kept.length, total: sentences.length };
}

function wordsOf(sentence) {
  const parts = [...byWord.segment(sentence.toLowerCase())];
  return [...new Set(parts.filter((part) => part.isWordLike).map((part) => part.segment))];
}
