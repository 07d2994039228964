import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { PipeMessage } from '../pipe.js';
import { linePipe } from './line-pipe.js';

async function feed(text: string, chunkBytes: number, maxBytes?: number) {
  const seen = { messages: [] as PipeMessage[], noise: [] as string[], written: [] as string[] };
  const pipe = linePipe({
    write: (lines) => seen.written.push(lines),
    close() {},
    onNoise: (line) => seen.noise.push(line),
    maxBytes,
  });
  pipe.onmessage = (message) => seen.messages.push(message);
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length; at += chunkBytes)
    pipe.push(bytes.subarray(at, at + chunkBytes));
  pipe.end();
  await pipe.start();
  return seen;
}

const awkward = fc.string({ unit: fc.constantFrom(...'{}[]"\\,: é🙂a\r') });
const value = fc.oneof(fc.jsonValue(), awkward);
const chunkBytes = fc.integer({ min: 1, max: 400 });

test('no message is lost to noise, line endings or the way that chunks fall', async () => {
  const lines = fc.array(
    fc.record({ noise: awkward, value, end: fc.constantFrom('\n', '\r\n', '\n\n') }),
  );
  const property = fc.asyncProperty(lines, chunkBytes, async (all, size) => {
    const json = all.map(({ value }, id) =>
      JSON.stringify({ jsonrpc: '2.0', id, result: { value } }),
    );
    const { messages } = await feed(
      all.map(({ noise, end }, at) => noise + json[at] + end).join(''),
      size,
    );
    expect(messages.map((message) => JSON.stringify(message))).toEqual(json);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test('an answer past the limit fails by its own id, wherever in the line that is', async () => {
  const property = fc.asyncProperty(
    value,
    fc.boolean(),
    chunkBytes,
    async (value, idFirst, size) => {
      const bulk = { result: { id: 99, value, text: 'x'.repeat(200) }, note: '"\\'.repeat(3000) };
      const big = idFirst ? { jsonrpc: '2.0', id: 1, ...bulk } : { ...bulk, jsonrpc: '2.0', id: 1 };
      const { messages } = await feed(
        `${JSON.stringify(big)}\n{"jsonrpc":"2.0","id":2,"result":{}}`,
        size,
        100,
      );
      expect(messages).toMatchObject([
        { id: 1, error: { data: { code: 'TOO_LARGE' } } },
        { id: 2, result: {} },
      ]);
    },
  );
  await fc.assert(property, { seed: 7 });
});

test('a request past the limit is refused, and other long lines are noise', async () => {
  const request = JSON.stringify({
    jsonrpc: '2.0',
    id: 'r',
    method: 'm',
    params: { text: 'x'.repeat(200) },
  });
  const { messages, written, noise } = await feed(`${request}\n${'y'.repeat(200)}\n`, 1000, 100);
  expect(messages).toEqual([]);
  expect(JSON.parse(written.join())).toMatchObject({ id: 'r', error: { code: -32600 } });
  expect(noise).toEqual([expect.stringContaining('limit of 100 bytes')]);
});

test('a batch behind a byte order mark is its messages', async () => {
  const batch = [1, 2].map((id) => ({ jsonrpc: '2.0', id, result: {} }));
  expect((await feed(`\uFEFF${JSON.stringify(batch)}\n`, 2)).messages).toEqual(batch);
});

test('the messages of one tick share one write', async () => {
  const written: string[] = [];
  const pipe = linePipe({ write: (text) => written.push(text), close() {} });
  await Promise.all(['a', 'b'].map((method) => pipe.send({ jsonrpc: '2.0', method })));
  expect(written).toEqual(['{"jsonrpc":"2.0","method":"a"}\n{"jsonrpc":"2.0","method":"b"}\n']);
});
