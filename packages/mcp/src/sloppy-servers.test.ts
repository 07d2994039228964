import type { JsonObject, LogEntry, ManagerOptions } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { mcpSchema } from '../../../test-support/mcp-schemas.js';
import { type Script, scriptedServer, type Wire } from '../../../test-support/scripted-server.js';
import { managerOf } from '../test/managers.js';
import { connectPipe } from './connect-pipe.js';

async function open(script: Script, revision = '2025-06-18', options: ManagerOptions = {}) {
  const { pipe, server } = scriptedServer(revision, script);
  const made = await managerOf((context) => connectPipe(() => pipe, context), options);
  const logs: LogEntry[] = [];
  made.manager.on('log', (entry) => logs.push(entry));
  return { ...made, server, logs };
}

/** Answers a call with the members that its arguments give. */
const asTold: Script = ({ method, params }) =>
  method === 'tools/call' ? (params.arguments.answer ?? null) : undefined;
const said = { type: 'text', text: 'nine' };

describe.for(['2025-06-18', '2026-07-28'])('on %s', (revision) => {
  test.for<[string, Wire, JsonObject]>([
    [
      'nulls in a result',
      {
        error: null,
        method: null,
        result: {
          content: [{ ...said, annotations: { audience: null }, _meta: null }, null],
          isError: null,
          structuredContent: null,
          resultType: null,
          _meta: null,
        },
      },
      { content: [{ ...said, annotations: {} }] },
    ],
    [
      'nulls that are data',
      { result: { content: [], structuredContent: { a: null }, _meta: { b: null } } },
      { content: [], structuredContent: { a: null }, _meta: { b: null } },
    ],
    ['null content', { result: { content: null } }, { content: [] }],
    ['a part with no list or type', { result: { content: { text: 'nine' } } }, { content: [said] }],
    [
      'a failure spelled otherwise',
      { result: { content: ['nine'], is_error: 'true' } },
      { content: [said], is_error: 'true', isError: true },
    ],
    [
      'a blank error beside the result',
      { jsonrpc: undefined, error: { code: 0, message: '' }, result: { content: [said] } },
      { content: [said] },
    ],
  ])('%s', async ([, answer, expected]) => {
    const { manager } = await open(asTold, revision);
    expect(await manager.callTool('s__t', { answer })).toEqual(expected);
  });
});

test('errors of other shapes keep their text and code', async () => {
  const { text } = await open(asTold);
  const failing = (answer: Wire) => expect(text('s__t', { answer })).rejects;
  await failing({ error: 'shut' }).toThrow('shut');
  await failing({
    result: null,
    error: { code: '-32602', message: 'shut', data: null },
  }).toMatchObject({
    code: 'INVALID_ARGUMENTS',
    details: { rpcCode: -32602, rpcMessage: 'shut', rpcData: undefined },
  });
});

test('lists, prompts and resources lose their nulls too', async () => {
  const results: Wire = {
    'prompts/list': {
      prompts: [{ name: 'p', title: null, arguments: [{ name: 'a', required: null }] }],
      nextCursor: null,
    },
    'prompts/get': { description: null, messages: [{ role: 'user', content: 'nine' }] },
    'resources/list': { resources: [{ uri: 'a://b', name: 'b', size: null }] },
    'resources/templates/list': null,
    'resources/read': { contents: [{ text: 'nine', blob: null, mimeType: null }] },
  };
  const { manager } = await open(({ method }) =>
    method in results ? { result: results[method] } : undefined,
  );
  expect(
    JSON.stringify([await manager.listPrompts(), await manager.listResources()]),
  ).not.toContain('null');
  expect(await manager.listResourceTemplates()).toEqual([]);
  expect(await manager.getPrompt('s__p', {})).toEqual({
    messages: [{ role: 'user', content: said }],
  });
  expect(await manager.readResource('a://b')).toEqual({
    contents: [{ uri: 'a://b', text: 'nine' }],
  });
});

test('a server that refuses a revision is offered the one that it names', async () => {
  const { names, server } = await open(({ method, params }) => {
    if (method !== 'initialize' || params.protocolVersion === '2024-11-05') return undefined;
    return { error: { code: -32602, message: 'Unsupported protocol version; use 2024-11-05' } };
  }, '2024-11-05');
  expect(await names()).toEqual(['t']);
  expect(server.received.filter(({ method }) => method === 'initialize')).toHaveLength(2);
});

describe('an error with no id', () => {
  const stray = { id: null, error: { code: -32603, message: 'the gate is shut' } };
  const fine = { result: { content: [said] } };
  const caller = (id: string) => ({ caller: { id }, timeoutMs: 20 });

  test.for([null, undefined])('goes to the only call in flight, with %s for it', async (id) => {
    const { text } = await open(asTold);
    const { text: withNone } = await open(({ method }) =>
      method === 'tools/call' ? { ...stray, id } : undefined,
    );
    await expect(withNone('s__t')).rejects.toThrow('the gate is shut');
    await expect(text('s__t', {}, { timeoutMs: 20 })).rejects.toMatchObject({ code: 'TIMEOUT' });
    await expect(text('s__t', { answer: stray })).rejects.toThrow('the gate is shut');
  });

  test('goes to the log when there are two, and fails neither', async () => {
    const { text, server, logs } = await open(asTold);
    const calls = [text('s__t'), text('s__t', { answer: stray })];
    await expect
      .poll(() => logs)
      .toMatchObject([{ level: 'warning', message: expect.stringContaining('the gate is shut') }]);
    for (const { id } of server.received.slice(-2)) server.write({ jsonrpc: '2.0', id, ...fine });
    expect(await Promise.all(calls)).toEqual(['nine', 'nine']);
  });

  test('never reaches another caller than the one who has given a call up', async () => {
    const { text, logs } = await open(asTold);
    await expect(text('s__t', {}, caller('a'))).rejects.toMatchObject({ code: 'TIMEOUT' });
    await expect(text('s__t', { answer: stray }, caller('b'))).rejects.toMatchObject({
      code: 'TIMEOUT',
    });
    await expect.poll(() => JSON.stringify(logs)).toContain('the gate is shut');
  });

  test.for([
    ['every notification', /^notifications/, -32603],
    ['a cancellation', /cancelled$/, -32601],
  ] as const)('in answer to %s fails no request', async ([, refused, code]) => {
    const { text, warnings } = await open((message, server) => {
      if (refused.test(message.method))
        server.write({ jsonrpc: '2.0', id: null, error: { code, message: 'What?' } });
      return asTold(message, server);
    });
    await expect(text('s__t', {}, { timeoutMs: 20 })).rejects.toMatchObject({ code: 'TIMEOUT' });
    expect([await text('s__t', { answer: fine }), warnings]).toEqual(['nine', []]);
  });
});

test.for(['2024-11-05', '2025-06-18', '2025-11-25'] as const)(
  "a host's answers are fitted to a server of %s",
  async (revision) => {
    const { server } = await open(() => undefined, revision, {
      handlers: {
        roots: () => ({ roots: [{ uri: 'file:///a', name: null }] }),
        sampling: () => ({ model: null, content: [said, said], stopReason: null }),
        elicitation: () => ({ action: 'decline', content: null }),
      },
    });
    const problems = mcpSchema(revision);
    const methods = ['roots/list', 'sampling/createMessage', 'elicitation/create'];
    const answers = await Promise.all(methods.map((method) => server.ask(method, null)));
    expect(answers.flatMap((answer, index) => problems(answer, methods[index]))).toEqual([]);
    expect(answers[1]?.result.content).toEqual({ type: 'text', text: 'nine\nnine' });
  },
);
