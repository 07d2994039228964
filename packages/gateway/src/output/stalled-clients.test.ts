import { once } from 'node:events';
import { get, type IncomingMessage, request } from 'node:http';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { PassThrough, Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { entry, listening, managerOf, managerOfTools } from '../../test/gateways.js';
import { type ServeHttpOptions, serveStdio } from '../index.js';

const MIB = 2 ** 20;
const URI = `test://${'u'.repeat(4000)}`;
const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

const rpc = (message: object) => JSON.stringify({ jsonrpc: '2.0', ...message });
const big = (id: number, size: number) =>
  rpc({ id, method: 'tools/call', params: { name: 's__big', arguments: { size } } });
const HELLO = rpc({ id: 0, method: 'initialize', params: { protocolVersion: '2025-03-26' } });
const textOfSize = (size: number) => ''.padEnd(size, 'aé😀b');

async function managed() {
  const made = { update: (_uri: string): void => undefined };
  const manager = await managerOf(
    { type: 'own', name: 's' },
    {
      transports: [
        {
          apiVersion: 1,
          type: 'own',
          config: z.object({}),
          async connect(_config, context) {
            made.update = (uri) => context.resourcesChanged(uri);
            return {
              listTools: async () => [{ name: 'big', inputSchema: {} }],
              callTool: async (_name, { size }) => ({
                content: [{ type: 'text', text: textOfSize(Number(size)) }],
              }),
              resources: {
                list: async () => [URI, 'test://last'].map((uri) => ({ uri, name: 'r' })),
                read: async () => ({ contents: [] }),
                subscribe: async () => async () => {},
              },
              close: async () => {},
            };
          },
        },
      ],
    },
  );
  return { manager, update: (uri: string) => made.update(uri) };
}

async function onHttp(
  limits: ServeHttpOptions['limits'] = {},
  verify?: ServeHttpOptions['verify'],
) {
  const { manager, update } = await managed();
  const errors: unknown[] = [];
  const { url } = await listening(manager, {
    limits,
    verify,
    onError: (error) => errors.push(error),
  });
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  /** Resolves with a response of which nothing is read yet. */
  async function post(body: string, more = {}): Promise<IncomingMessage> {
    const sent = request(url, { method: 'POST', agent: false, headers: { ...headers, ...more } });
    onTestFinished(() => void sent.destroy());
    // When the gateway cuts it off, reading the response fails too, which is what tests look at.
    sent.on('error', () => {});
    return (await once(sent.end(body), 'response'))[0];
  }
  headers['mcp-session-id'] = `${(await post(HELLO)).headers['mcp-session-id']}`;
  async function metric(label: string): Promise<number> {
    const all = await (await fetch(new URL('/metrics', url))).text();
    return Number(all.split(`="${label}"} `)[1]?.split('\n')[0]);
  }
  return { url, headers, post, metric, update, errors };
}

const resultOf = async (response: IncomingMessage) =>
  JSON.parse(await text(response)).result.content[0].text;

test('a client that stays stalled is cut off, and what waited for it is freed', async () => {
  const { post, metric } = await onHttp({ stallTimeoutMs: 500 });
  const stalled = [await post(big(1, 25e6)), await post(big(2, 5e6), { accept: 'text/*' })];
  await expect.poll(() => metric('clients')).toBe(2);
  expect([await metric('memory'), await metric('disk')]).toEqual([0, 0]);
  for (const response of stalled) await expect(text(response)).rejects.toThrow();
});

test('results that wait in memory and on disk arrive whole', async () => {
  const { post, metric } = await onHttp();
  const [first, second] = [await post(big(1, 25e6)), await post(big(2, 6e6))];
  expect(await metric('disk')).toBeGreaterThan(0);
  expect((await resultOf(second)) === textOfSize(6e6)).toBe(true);
  expect((await resultOf(first)) === textOfSize(25e6)).toBe(true);
  expect([await metric('memory'), await metric('disk')]).toEqual([0, 0]);
});

test('with no folder to write to, results wait in memory and the operator is told', async () => {
  const { post, errors } = await onHttp();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, '/no/such/folder');
  onTestFinished(() => void vi.unstubAllEnvs());
  await post(big(1, 25e6));
  expect((await resultOf(await post(big(2, 1e6)))) === textOfSize(1e6)).toBe(true);
  expect(`${errors}`).toContain('Point TMPDIR at a writable folder');
});

test('past the limit a large result becomes an error, until a stalled client gives way', async () => {
  const { post, metric } = await onHttp({ unreadBytes: MIB });
  await post(big(1, 10e6));
  const longId = '"id":8123456789012345677';
  const refusal = await text(await post(big(2, 1e5).replace('"id":2', longId)));
  expect(refusal).toContain('gateway.limits.unread_mb');
  expect(refusal).toContain(longId);
  expect(await resultOf(await post(big(3, 5)))).toBe(textOfSize(5));
  expect(await metric('results')).toBe(1);
  await expect
    .poll(async () => (await text(await post(big(4, 1e5)))).includes('"result"'), { interval: 250 })
    .toBe(true);
  expect(await metric('clients')).toBe(1);
});

test("a caller that fills the backlog gives way at once to another's result", async () => {
  const { post, metric } = await onHttp({ unreadBytes: MIB }, ({ token }) => ({ id: `${token}` }));
  const asBo = { authorization: 'Bearer bo' };
  const session = (await post(HELLO, asBo)).headers['mcp-session-id'];
  await post(big(1, 10e6));
  const answer = await post(big(2, 1e5), { ...asBo, 'mcp-session-id': session });
  expect((await resultOf(answer)) === textOfSize(1e5)).toBe(true);
  expect([await metric('results'), await metric('clients')]).toEqual([0, 1]);
});

test.each(['application/json', 'application/json, text/event-stream'])(
  'a large batch is answered whole to a client that accepts %s',
  async (accept) => {
    const { post } = await onHttp();
    const body = await text(await post(`[${[1, 2, 3].map((id) => big(id, 6e5))}]`, { accept }));
    const answers = accept.includes('stream')
      ? [...body.matchAll(/^data: (.*)$/gm)].map(([, data = '']) => JSON.parse(data))
      : JSON.parse(body);
    expect(answers.map(({ id }: { id: number }) => id).sort()).toEqual([1, 2, 3]);
  },
);

test.each(['GET', 'subscriptions/listen'])(
  'a stalled %s stream holds a bounded amount, and still hears of every resource that changed',
  async (kind) => {
    const { url, headers, post, metric, update } = await onHttp();
    const uris = [URI, 'test://last'];
    let stream: IncomingMessage;
    if (kind === 'GET') {
      for (const uri of uris)
        await text(await post(rpc({ id: 1, method: 'resources/subscribe', params: { uri } })));
      [stream] = await once(get(url, { headers, agent: false }), 'response');
    } else {
      const params = { notifications: { resourceSubscriptions: uris }, _meta: MODERN };
      stream = await post(rpc({ id: 1, method: kind, params }), {
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': kind,
      });
    }
    for (let count = 0; count < 10_000; count++) update(URI);
    await expect.poll(() => metric('memory')).toBeGreaterThan(0);
    update('test://last');
    expect(await metric('memory')).toBeLessThan(5 * MIB);
    let heard = '';
    for await (const chunk of stream) {
      heard = heard.slice(-100) + chunk;
      if (heard.includes('"uri":"test://last"')) break;
    }
    expect(heard).toContain('"uri":"test://last"');
  },
);

test('what waited for requests sent ahead on one connection is freed when it closes', async () => {
  const { url, headers, metric } = await onHttp();
  const socket = connect(Number(new URL(url).port), '127.0.0.1').pause();
  for (const body of [big(1, 6e6), big(2, 6e6)]) {
    const all = { ...headers, host: '127.0.0.1', 'content-length': body.length };
    const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`POST /mcp HTTP/1.1\r\n${head.join('')}\r\n${body}`);
  }
  await expect.poll(() => metric('memory')).toBeGreaterThan(15e6);
  socket.destroy();
  await expect.poll(() => metric('memory')).toBe(0);
});

test('a slow client is not cut off, though one result takes it longer than the stall timeout', async () => {
  const { manager } = await managed();
  const chunks: Buffer[] = [];
  const output = new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      setTimeout(done, 25);
    },
  });
  const input = new PassThrough().end(big(1, 2e6));
  await serveStdio(manager, { input, output, limits: { stallTimeoutMs: 500 } });
  const { result } = JSON.parse(Buffer.concat(chunks).toString());
  expect(result.content[0].text === textOfSize(2e6)).toBe(true);
});

test('on stdio, large requests are read no faster than they are answered', async () => {
  let [running, most] = [0, 0];
  const gate = new EventTarget();
  const opened = once(gate, 'open');
  const manager = await managerOfTools([{ name: 'go', inputSchema: {} }], async () => {
    most = Math.max(most, ++running);
    await opened;
    running--;
    return { content: [] };
  });
  const params = { name: 's__go', arguments: { padding: 'p'.repeat(MIB) } };
  function* requests() {
    for (let id = 1; id <= 40; id++) yield `${rpc({ id, method: 'tools/call', params })}\n`;
  }
  const [input, output] = [Readable.from(requests()), new PassThrough()];
  const serving = serveStdio(manager, { input, output });
  await expect.poll(() => running > 8 && input.isPaused()).toBe(true);
  expect(most).toBeLessThan(20);
  gate.dispatchEvent(new Event('open'));
  await serving;
  expect((await text(output.end())).match(/"result"/g)).toHaveLength(40);
});

test('on stdio, the answers to questions are read however much is in flight', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const serving = serveStdio(await managerOf(entry('legacy')), { input, output });
  const hello = { protocolVersion: '2025-11-25', capabilities: { elicitation: {} } };
  input.write(`${rpc({ id: 'open', method: 'initialize', params: hello })}\n`);
  const params = { name: 's__ask', arguments: { padding: 'p'.repeat(2 * MIB) } };
  for (let id = 1; id <= 10; id++) input.write(`${rpc({ id, method: 'tools/call', params })}\n`);
  let answered = 0;
  for await (const line of createInterface({ input: output })) {
    const { id, method } = JSON.parse(line);
    if (method === 'elicitation/create')
      input.write(`${rpc({ id, result: { action: 'accept', content: { name: 'Ada' } } })}\n`);
    else if (line.includes('Who? Ada') && ++answered === 10) input.end();
    if (input.writableEnded) break;
  }
  await serving;
  expect(answered).toBe(10);
});
