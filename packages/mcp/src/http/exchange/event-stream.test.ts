import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEvents, type StreamPosition } from './event-stream.js';

async function read(text: string, chunkBytes: number, maxBytes = 1e6) {
  const bytes = new TextEncoder().encode(text);
  const body = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        controller.enqueue(bytes.subarray(at, at + chunkBytes));
      }
      controller.close();
    },
  });
  const position: StreamPosition = {};
  const events: string[] = [];
  for await (const data of readEvents(new Response(body), position, maxBytes)) events.push(data);
  return { events, position };
}

test('events are the same whatever the line ending and wherever chunks end', async () => {
  const line = fc.string({ unit: 'grapheme' }).map((text) => `{${text}}`);
  const events = fc.array(fc.array(line, { minLength: 1, maxLength: 3 }), { maxLength: 4 });
  const endings = fc.constantFrom('\n', '\r\n', '\r');
  await fc.assert(
    fc.asyncProperty(events, endings, fc.integer({ min: 1, max: 40 }), async (sent, end, size) => {
      const text = sent
        .map((lines) => lines.map((l) => `data: ${l}${end}`).join('') + end)
        .join('');
      expect((await read(text, size)).events).toEqual(sent.map((lines) => lines.join('\n')));
    }),
    { seed: 1 },
  );
});

test('comments, other types and an unfinished event are skipped', async () => {
  const text =
    '\ufeffretry: 50\n: hi\n\nevent: ping\ndata: no\n\nid: 1\ndata:a\n\nid: 2\ndata: b\n';
  expect(await read(text, 5)).toEqual({
    events: ['a'],
    position: { lastEventId: '1', retryMs: 50 },
  });
});

test('the limit is on each event, however many lines it has', async () => {
  expect((await read('data: 12345\n\n'.repeat(9), 64, 5)).events).toHaveLength(9);
  await expect(read('data: 1\n'.repeat(9), 64, 5)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test.each([1, 64])('the limit is in bytes, in chunks of %i', async (size) => {
  expect((await read('data: €€\n\n', size, 6)).events).toEqual(['€€']);
  await expect(read('data: €€€\n\n', size, 6)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test('a line that never ends is refused', async () => {
  await expect(read(`data: ${'x'.repeat(99)}`, 8, 50)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test.each([
  ['id: 1\n\n', '1'],
  ['id: 1\r\n\r\n', '1'],
  ['id: 1\ndata:\n\n: hi\n\n', '1'],
  ['id: 1\n\nid: é€\n\n', '1'],
  ['id: 1\n\nid:\n\n', undefined],
])('after %j, which has no data, a stream is resumed from %s', async (text, lastEventId) => {
  for (const size of [1, 64]) {
    expect(await read(text, size)).toEqual({ events: [], position: { lastEventId } });
  }
});

test('a flood of comments leaves turns for other work', async () => {
  const reading = read(':\n'.repeat(1e6), 2 ** 16).then(() => 'flood');
  expect(await Promise.race([reading, nextTurn('other')])).toBe('other');
  await reading;
});

test('an event of endless short lines is refused long before its size would be', async () => {
  await expect(read('data:\n'.repeat(2.1e6), 2 ** 20, 2 ** 27)).rejects.toMatchObject({
    code: 'TOO_LARGE',
  });
});
