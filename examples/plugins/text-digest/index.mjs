import { createHash } from 'node:crypto';

export default async function digest({ documents }, context) {
  const lines = [];
  for (const { title, text } of documents) {
    lines.push(`- **${title}**: ${await mainSentence(text, context)}`);
    context.progress({ progress: lines.length, total: documents.length });
  }
  return { digest: lines.join('\n') };
}

async function mainSentence(text, { call, services: { cache } }) {
  const key = createHash('sha256').update(text).digest('hex');
  const known = await cache.get(key);
  if (known !== undefined) return known;
  const { summary } = await call('text.summarize', { text, sentences: 1 });
  await cache.set(key, summary, { ttlMs: 10 * 60_000 });
  return summary;
}
