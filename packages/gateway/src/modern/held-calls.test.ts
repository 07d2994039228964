import { readFileSync } from 'node:fs';
import { memoryStore, type Store } from '@toolyard/core';
import { expect, test } from 'vitest';
import { entry, listening, managerOf, post, textOf } from '../../test/gateways.js';
import type { GatewayVerifier } from '../options.js';
import { Mailbox } from './mailbox.js';

const verify: GatewayVerifier = ({ token = 'ada' }) => ({ id: token });

async function begin(url: string) {
  const { requestState, inputRequests } = (await post(url, 'tools/call', { name: 's__ask' }))
    .result;
  const [key = ''] = Object.keys(inputRequests);
  return {
    name: 's__ask',
    requestState,
    inputResponses: { [key]: { action: 'accept', content: { name: 'Ada Lovelace' } } },
  };
}

test('a held call is taken up once, by its own caller, and asks again for what is missing', async () => {
  const { url } = await listening(await managerOf(entry('legacy')), { verify });
  const round = await begin(url);
  expect((await post(url, 'tools/call', round, { authorization: 'Bearer bo' })).error.code).toBe(
    -32602,
  );
  expect((await post(url, 'tools/call', { ...round, name: 's__pid' })).error.code).toBe(-32602);
  const { requestState, resultType } = (
    await post(url, 'tools/call', { ...round, inputResponses: {} })
  ).result;
  expect(resultType).toBe('input_required');
  expect((await post(url, 'tools/call', round)).error.message).toContain('Make the request anew');
  expect(textOf((await post(url, 'tools/call', { ...round, requestState })).result)).toBe(
    'Who? Ada Lovelace',
  );
});

test('with a store another replica takes the answer, also while the first drains', async () => {
  const inner = memoryStore();
  const written: unknown[] = [];
  function note<Value>(value: Value): Value {
    written.push(value);
    return value;
  }
  const store: Store = {
    get: (key) => inner.get(key),
    delete: (key) => inner.delete(key),
    set: (key, value, options) => inner.set(note(key), note(value), options),
    update: (key, change, options) =>
      inner.update(note(key), (current) => note(change(current)), options),
  };
  const holder = await listening(await managerOf(entry('legacy')), {
    verify,
    store,
    drainTimeoutMs: 600_000,
  });
  const { url } = await listening(await managerOf(), { verify, store });
  const round = await begin(holder.url);
  const closed = holder.close();
  expect((await post(url, 'tools/call', round, { authorization: 'Bearer bo' })).error.code).toBe(
    -32602,
  );
  expect(textOf((await post(url, 'tools/call', round)).result)).toBe('Who? Ada Lovelace');
  expect((await post(url, 'tools/call', round)).error.code).toBe(-32602);
  await closed;
  expect(written.length).toBeGreaterThan(4);
  for (const secret of ['Lovelace', round.requestState])
    expect(JSON.stringify(written)).not.toContain(secret);
});

test('a stored message opens, and one of a later version is refused', async () => {
  const { key, value } = JSON.parse(
    readFileSync(new URL('../../test/stored/mailbox-1.json', import.meta.url), 'utf8'),
  );
  const store = memoryStore();
  const mailbox = new Mailbox(store, 'ticket');
  await store.set(key, value);
  expect(await mailbox.read('reply')).toEqual({ result: { content: [] } });
  await store.set(key, { ...value, version: 2 });
  await expect(mailbox.read('reply')).rejects.toThrow('same version');
});
