import { expect, test } from 'vitest';
import { oneTimeLink } from './one-time-link.js';

test('the link leads to the address once, and does not hold it', async () => {
  const link = await oneTimeLink('http://127.0.0.1:9/?token=private');
  const visit = (url) => fetch(url, { redirect: 'manual' });
  expect(link).not.toContain('private');
  expect((await visit(new URL('/guess', link))).status).toBe(404);
  expect((await visit(link)).headers.get('location')).toBe('http://127.0.0.1:9/?token=private');
  await expect(visit(link)).rejects.toThrow();
});
