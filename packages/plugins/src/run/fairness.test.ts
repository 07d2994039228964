import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';

const ada = { caller: { id: 'ada', tenant: 'acme' } };
const bob = { caller: { id: 'bob', tenant: 'rival' } };

async function trusted(fields: object, code: string) {
  const root = scratchFolder();
  writePlugin(root, 'echo', { ...fields }, code);
  return openYard({ scan: [root], trusted: ['demo.echo'] });
}

test("a tenant that fills a plugin's queue neither blocks nor outruns another", async () => {
  const code =
    'let count = 0; export default () => new Promise((done) => setImmediate(done, { place: ++count }));';
  const { value } = await trusted({ limits: { concurrency: 1 } }, code);
  await value();
  const flood = Promise.allSettled(
    Array.from({ length: 10_001 }, () => value('demo__echo', {}, ada)),
  );
  expect((await value('demo__echo', {}, bob)).place).toBeLessThan(6);
  expect((await flood).filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { code: 'QUOTA_EXCEEDED' } },
  ]);
});

test("a tenant that fills the cache loses its own oldest entries, and not another's", async () => {
  const code = `export default async ({ key, size }, { services: { cache } }) => {
    if (size) await cache.set(key, 'x'.repeat(size));
    return { cached: Boolean(size || (await cache.get(key))) };
  };`;
  const { value } = await trusted({ requires: { services: ['cache'] } }, code);
  await value('demo__echo', { key: 'a', size: 10 }, bob);
  for (const key of 'abcde') await value('demo__echo', { key, size: 30_000_000 }, ada);
  expect(await value('demo__echo', { key: 'a' }, bob)).toEqual({ cached: true });
  expect(await value('demo__echo', { key: 'a' }, ada)).toEqual({ cached: false });
  expect(await value('demo__echo', { key: 'b' }, ada)).toEqual({ cached: true });
});
