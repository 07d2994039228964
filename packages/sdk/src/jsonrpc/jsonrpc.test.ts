import { expect, test } from 'vitest';
import { decodeMessage, encodeMessage, PendingRequests } from './index.js';

test('answers find their requests in any order, each once, by a number or its string', async () => {
  const pending = new PendingRequests<string, string>();
  const ids: number[] = [];
  const answers = ['a', 'b'].map((name) => pending.start(name, (id) => ids.push(id)));
  expect(pending.list().map(({ context }) => context)).toEqual(['a', 'b']);
  pending.take(`${ids[1]}`)?.resolve('second');
  pending.take(ids[0])?.resolve('first');
  expect(await Promise.all(answers)).toEqual(['first', 'second']);
  expect([pending.take(ids[0]), pending.size]).toEqual([undefined, 0]);
});

test.each([[true], [[1]], [null], ['constructor'], [{ valueOf: 1, toString: 1 }]])(
  'the id %j answers nothing',
  (id) => {
    const pending = new PendingRequests();
    void pending.start(undefined, () => {});
    expect([pending.take(id), pending.size]).toEqual([undefined, 1]);
  },
);

test('a request that cannot be sent rejects, and is not kept', async () => {
  const pending = new PendingRequests();
  const answer = pending.start(undefined, (id) => encodeMessage({ id, params: 1n }));
  await expect(answer).rejects.toThrow(/BigInt/);
  expect(pending.size).toBe(0);
});

test('a message is one line for any reader, and text that is not JSON is no message', () => {
  const message = { result: 'a\nb\u2028c\u2029d' };
  expect(encodeMessage(message)).not.toMatch(/[\n\u2028\u2029]/);
  expect(decodeMessage(encodeMessage(message))).toEqual(message);
  expect(decodeMessage('{"broken')).toBeUndefined();
});
