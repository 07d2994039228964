/** @param {{ text: string, sentences: number }} args */
export default async function summarize({ text, sentences }) {
  const segments = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text);
  const all = Array.from(segments, ({ segment }) => segment.trim()).filter(Boolean);
  const kept = all.slice(0, sentences);
  return { summary: kept.join(' '), kept: kept.length, total: all.length };
}
