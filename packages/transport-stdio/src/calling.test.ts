import { expect, test } from 'vitest';
import { start } from '../test/harness.js';
import { stdio } from './stdio.js';

test.for([
  'Ready!\n',
  'Ready {"on": 1} "stdio... ',
  '{"level":"info"}',
  '{"method":"GET","id":1}\n',
])('the banner %j becomes a log event, and no message is lost', async (banner) => {
  const { logs, text } = await start({ banner, crlf: true });
  expect(logs).toEqual([`stdout: ${banner.trim()}`]);
  expect(await text('s__split')).toBe('a🙂b');
});

test('20 MB on stderr is drained, and only its tail is kept', async () => {
  const { manager, logs } = await start({ flood: true });
  const error = await manager.callTool('s__crash').catch((thrown) => thrown);
  expect(error.message).toMatch(/panic: index out of range/);
  expect(error.message.length).toBeLessThan(5000);
  expect(logs).toHaveLength(20_001);
});

test("calls at once each get all their progress, also that in the result's chunk", async () => {
  const { text } = await start();
  const run = async (label: string) => {
    const heard: string[] = [];
    const result = await text(
      's__steps',
      { label, count: 3, pauseMs: 1 },
      { onProgress: ({ message, progress }) => heard.push(`${message}${progress}`) },
    );
    return [...heard, result].join();
  };
  expect(await Promise.all([run('a'), run('b')])).toEqual(['a1,a2,a3,a', 'b1,b2,b3,b']);
});

test('progress with no listener keeps a call alive past its timeout, up to the ceiling', async () => {
  const [free, capped] = await Promise.all([
    start({}, { timeout: 2 }),
    start({}, { timeout: 2, max_timeout: 2.2 }),
  ]);
  const outcomes = await Promise.allSettled([
    free.text('s__steps', { label: 'done', count: 50, pauseMs: 50 }),
    capped.text('s__steps', { count: 10_000, pauseMs: 50 }),
  ]);
  expect(outcomes).toMatchObject([{ value: 'done' }, { reason: { code: 'TIMEOUT' } }]);
});

test('an abort is told to the server, and the connection stays usable', async () => {
  const { manager, about, started } = await start();
  const abort = new AbortController();
  const call = manager.callTool(
    's__hang',
    {},
    { signal: abort.signal, onProgress: () => abort.abort() },
  );
  await expect(call).rejects.toMatchObject({ code: 'CANCELLED' });
  expect((await about()).seen).toContain('notifications/cancelled');
  expect(started()).toHaveLength(1);
});

test('a 32 MB result is delivered', async () => {
  const { text } = await start();
  expect((await text('s__big', { megabytes: 32 })).length).toBe(32 * 1024 * 1024);
});

test('a result past the limit fails its own call alone', async () => {
  const { text, started } = await start({}, {}, { transports: [stdio({ maxMessageBytes: 1e6 })] });
  const calls = [text('s__big', { megabytes: 3 }), text('s__echo', { text: 'small' })];
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: { code: 'TOO_LARGE' } },
    { value: 'small' },
  ]);
  expect(started()).toHaveLength(1);
});

test('an error result that breaks the output schema, and unknown members, pass through', async () => {
  const { manager } = await start();
  const result = {
    content: [{ type: 'hologram', depth: 3 }],
    isError: true,
    structuredContent: 5,
    x: 1,
  };
  expect(await manager.callTool('s__reply', { result })).toEqual(result);
  expect(await manager.callTool('s__reply', { result: {} })).toEqual({ content: [] });
});

test.for([
  [
    { error: { code: -32602, message: 'Bad city', data: { at: 'city' } } },
    'INVALID_ARGUMENTS',
    { rpcCode: -32602, rpcData: { at: 'city' } },
  ],
  [{ error: { code: 4001, message: 'Out of credit' } }, 'PROTOCOL', { rpcCode: 4001 }],
  [{ result: null }, 'PROTOCOL', undefined],
  [{ result: { content: 'text' } }, 'PROTOCOL', undefined],
] as const)('the answer %j rejects with its code', async ([answer, code, details]) => {
  const { manager } = await start();
  await expect(manager.callTool('s__reply', answer)).rejects.toMatchObject({ code, details });
});

test('arguments that are not JSON fail that call alone', async () => {
  const { text } = await start();
  await expect(text('s__echo', { text: 1n })).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  expect(await text('s__echo', { text: 'fine' })).toBe('fine');
});

test('messages that make no sense harm neither the host nor the call', async () => {
  const { text } = await start();
  expect(await text('s__garble')).toBe('after');
});
