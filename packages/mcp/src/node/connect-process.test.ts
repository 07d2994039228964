import { fileURLToPath } from 'node:url';
import type { Handler, ManagerOptions } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { managerOf } from '../../test/managers.js';
import { connectProcess } from './connect-process.js';

const script = fileURLToPath(new URL('../../test/sdk2-server.mjs', import.meta.url));

function serve(flags: readonly string[], probe: boolean, options?: ManagerOptions) {
  const spec = { cmd: process.execPath, args: [script, ...flags], env: {} };
  return managerOf((context) => connectProcess(spec, context, { probe }), options);
}

describe.for([
  { era: 'modern', flags: ['modern-only'], probe: true },
  { era: 'legacy', flags: [], probe: false },
])('a 2.x server on the $era protocol', ({ era, flags, probe }) => {
  test('calls, progress, logs, cancellation and list changes', async () => {
    const { manager, text, names } = await serve(flags, probe);
    expect(await manager.callTool('s__era')).toEqual({ content: [{ type: 'text', text: era }] });
    expect(await text('s__meta', {}, { meta: { trace: 'abc' } })).toBe('abc');

    const heard = [];
    for await (const each of manager.dispatchToolCall('s__report').notifications) heard.push(each);
    expect(heard).toEqual([
      { type: 'log', level: 'warning', message: 'careful' },
      { type: 'progress', progress: 1 },
    ]);

    const abort = new AbortController();
    const waiting = text('s__wait', {}, { signal: abort.signal, onProgress: () => abort.abort() });
    await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
    await expect.poll(() => text('s__cancelled')).toBe('1');

    await text('s__grow');
    await expect.poll(names).toContain('extra');
  });

  test('instructions, resources, subscriptions, prompts and completions', async () => {
    const { manager, text } = await serve(flags, probe);
    expect(await manager.listInstructions()).toEqual([
      { extension: 's', instructions: 'Be brief.' },
    ]);
    expect(await manager.listResources()).toMatchObject([{ uri: 'note://today' }]);
    expect(await manager.listResourceTemplates()).toMatchObject([{ uriTemplate: 'day://{day}' }]);
    expect((await manager.readResource('day://monday')).contents[0]?.text).toBe('at day://monday');
    await expect(manager.readResource('note://never', { extension: 's' })).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });

    const updated: unknown[] = [];
    manager.on('resources', ({ uri }) => updated.push(uri));
    const unsubscribe = await manager.subscribeResource('note://today');
    await text('s__touch');
    await expect.poll(() => updated).toContain('note://today');
    await unsubscribe();

    const { messages } = await manager.getPrompt('s__review', { tone: 'kindly' });
    expect(messages[0]?.content.text).toBe('Review kindly');
    const ref = { type: 'ref/prompt', name: 's__review' } as const;
    const { values } = await manager.complete({ ref, argument: { name: 'tone', value: 'ki' } });
    expect(values).toEqual(['kindly']);
  });
});

test('input_required rounds reach the handler with their own call, and get defaults', async () => {
  const elicitation: Handler = (_, { call }) => ({
    action: 'accept',
    content: { name: call?.caller?.id },
  });
  const { text } = await serve(['modern-only'], true, { handlers: { elicitation } });
  const greet = (id: string) => text('s__greet', {}, { caller: { id } });
  expect(await Promise.all([greet('a'), greet('b')])).toEqual(['Dr a', 'Dr b']);
});

test('a relayed round is handed back, and its client is the one whose capabilities count', async () => {
  const elicitation: Handler = () => ({ action: 'decline' });
  const { manager, text } = await serve(['modern-only'], true, { handlers: { elicitation } });
  const capabilities = { elicitation: {} };
  expect(
    await manager.callTool('s__greet', {}, { relay: { capabilities, round: {} } }),
  ).toMatchObject({
    content: [],
    resultType: 'input_required',
    inputRequests: { who: { method: 'elicitation/create' } },
  });
  const inputResponses = { who: { action: 'accept', content: { title: 'Ms', name: 'Ada' } } };
  expect(await text('s__greet', {}, { relay: { capabilities, round: { inputResponses } } })).toBe(
    'Ms Ada',
  );
  await expect(
    text('s__greet', {}, { relay: { capabilities: {}, round: {} } }),
  ).rejects.toMatchObject({ details: { rpcCode: -32021 } });
});

test('a server that starts slower than the probe is awaited still gets the modern revision', async () => {
  const [dual, modern] = await Promise.all([
    serve(['slow'], true),
    serve(['slow', 'modern-only'], true),
  ]);
  expect(await dual.text('s__era')).toBe('modern');
  expect(await modern.text('s__era')).toBe('modern');
});
