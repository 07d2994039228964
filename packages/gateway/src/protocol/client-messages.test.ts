import { expect, test } from 'vitest';
import { mcpSchema } from '../../../../test-support/mcp-schemas.js';
import type { Script, Wire } from '../../../../test-support/scripted-server.js';
import { listening } from '../../test/gateways.js';
import { rawClient, scripted } from '../../test/raw-peers.js';

const rpc = (members: Wire) => ({ jsonrpc: '2.0', ...members });
const call = (id: number, args: Wire = {}) =>
  rpc({ id, method: 'tools/call', params: { name: 's__t', arguments: args } });
const notice = rpc({ method: 'notifications/initialized' });

/** Answers with the arguments that it got, and never if they say so. */
const echo: Script = ({ method, params }) => {
  if (method === 'prompts/list') return { result: { prompts: [{ name: 'p' }] } };
  const content = {
    type: 'text',
    text: JSON.stringify(params?.arguments)?.padEnd(params.arguments.size),
  };
  if (method === 'prompts/get') return { result: { messages: [{ role: 'user', content }] } };
  if (method !== 'tools/call') return undefined;
  return params.arguments.hang ? null : { result: { content: [content] } };
};

async function onStdio(revision: string) {
  const client = rawClient(revision, {});
  client.serve((await scripted('2025-11-25', echo)).manager);
  await client.greet();
  client.lines.length = 0;
  return client;
}

async function onHttp(protocolVersion: string) {
  const { url } = await listening((await scripted('2025-11-25', echo)).manager);
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const post = (body: unknown) =>
    fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  const params = { protocolVersion, capabilities: null, clientInfo: null, _meta: null };
  const opened = await post(rpc({ id: 0, method: 'initialize', params }));
  headers['mcp-session-id'] = `${opened.headers.get('mcp-session-id')}`;
  headers['mcp-protocol-version'] = protocolVersion;
  return async (body: unknown): Promise<Wire[]> => {
    const text = await (await post(body)).text();
    return text
      .split('\n')
      .filter((line) => /^(data: |[[{])/.test(line))
      .map((line) => JSON.parse(line.replace(/^data: /, '')));
  };
}

test('on stdio a batch of 2025-03-26 gets one array, without what needs no answer', async () => {
  const { write, lines } = await onStdio('2025-03-26');
  write([notice]);
  write([call(1), notice, call(2, { hang: true }), rpc({ id: 3, method: 'ping' }), rpc({ id: 4 })]);
  write(rpc({ method: 'notifications/cancelled', params: { requestId: 2 } }));
  await expect.poll(() => lines).toHaveLength(1);
  expect(lines[0]?.map(({ id }: Wire) => id).sort()).toEqual([1, 3, 4]);
  expect(mcpSchema('2025-03-26')(lines[0])).toEqual([]);
});

test('a batch that is empty, too long or not of messages is refused', async () => {
  const { write, lines } = await onStdio('2025-03-26');
  for (const batch of [[], Array(5000).fill(notice), [1]]) write(batch);
  const refusal = { id: null, error: { code: -32600 } };
  await expect.poll(() => lines).toMatchObject([refusal, refusal, [refusal]]);
});

test('the answers to a batch do not pile up past 16 MiB', async () => {
  const { write, lines } = await onStdio('2025-03-26');
  write([call(1, { size: 17 * 2 ** 20 }), call(2, { hang: true })]);
  await expect.poll(() => lines.map((line) => line.length)).toEqual([1]);
});

test('a revision that has no batches gets no array, and no null id', async () => {
  const problems = mcpSchema('2025-11-25');
  const { write, lines } = await onStdio('2025-11-25');
  write([call(1), call(2), 'what']);
  await expect.poll(() => lines).toHaveLength(3);
  const post = await onHttp('2025-11-25');
  const events = [...(await post([call(1), call(2)])), ...(await post('what'))];
  expect(events).toHaveLength(3);
  expect([...lines, ...events].flatMap((line) => problems(line, 'tools/call'))).toEqual([]);
  expect(await (await onHttp('2025-03-26'))([call(1), call(2)])).toMatchObject([[{}, {}]]);
});

test.for(['stdio', 'HTTP'])(
  "on %s null in a client's message means absent, except in a tool's arguments",
  async (way) => {
    const sloppy = [
      rpc({ id: 1, method: 'tools/list', params: null, result: null, error: null }),
      rpc({ id: 2, method: 'ping', params: [] }),
      rpc({
        id: 3,
        method: 'tools/call',
        params: {
          name: 's__t',
          arguments: { a: null },
          task: null,
          _meta: { progressToken: null },
        },
      }),
      rpc({
        id: 4,
        method: 'prompts/get',
        params: { name: 's__p', arguments: { a: null, b: 'c' }, _meta: null },
      }),
      rpc({
        id: 5,
        method: 'completion/complete',
        params: {
          ref: { type: 'ref/prompt', name: 's__p' },
          argument: { name: 'a', value: '' },
          context: { arguments: null },
        },
      }),
    ];
    const messages = [{ ...notice, id: null, params: null }, ...sloppy];
    let answers: Wire[];
    if (way === 'HTTP')
      answers = (await Promise.all(messages.map(await onHttp('2025-06-18')))).flat();
    else {
      const { write, lines } = await onStdio('2025-06-18');
      messages.forEach(write);
      await expect.poll(() => lines).toHaveLength(5);
      answers = lines.sort((one, other) => one.id - other.id);
    }
    expect(answers.map(({ result }) => result)).toMatchObject([
      { tools: [{ name: 's__t' }] },
      {},
      { content: [{ text: '{"a":null}' }] },
      { messages: [{ content: { text: '{"b":"c"}' } }] },
      { completion: { values: [] } },
    ]);
  },
);
