import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { completion } from '../../test/endpoint.js';
import { openaiCompatibleModel } from '../index.js';

const DONE = 'data: [DONE]\n\n';
const chunk = (delta: object, finish_reason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
const streaming = (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });

async function ask(
  respond: (response: ServerResponse, body: unknown) => unknown,
  options: { timeoutMs?: number; signal?: AbortSignal; onText?(): void } = {},
) {
  const baseUrl = await serveOnLoopback(async (request, response) => {
    respond(response, await json(request));
  });
  const settings = { baseUrl, model: 'small', apiKey: 'sk-very-secret', environment: {} };
  const pieces: string[] = [];
  const reasons: string[] = [];
  const reply = await openaiCompatibleModel({ ...settings, timeoutMs: options.timeoutMs }).chat({
    messages: [],
    signal: options.signal,
    onText(piece) {
      pieces.push(piece);
      options.onText?.();
    },
    onFinish: (reason) => reasons.push(reason),
  });
  return { reply, pieces, reasons };
}

test('text is passed on before the reply has ended', async () => {
  let open: ServerResponse | undefined;
  const rest = [
    `: waiting\n\n${chunk({ content: [{ type: 'text', text: 'lo' }], refusal: null })}`,
    `${chunk({}, 'length')}data: {"choices":[],"usage":{}}\n\n${DONE}`,
  ];
  const first = chunk({ role: 'assistant', content: '', reasoning_content: 'Hm' });
  const asked = await ask(
    (response) => {
      open = streaming(response);
      open.write(first + chunk({ content: 'Hel', reasoning_content: 'm' }));
    },
    { onText: () => open?.write(rest.shift()) },
  );
  expect(asked).toEqual({
    reply: { role: 'assistant', content: 'Hello', reasoning_content: 'Hmm' },
    pieces: ['Hel', 'lo'],
    reasons: ['length'],
  });
});

const piece = (index: number | undefined, id: string | null, name: string | null, args: unknown) =>
  chunk({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const [A, B] = ['{"n":{"a":1}}', '{"n":2}'];

test.for<[string, string[]]>([
  [
    'in turns, by index',
    [
      piece(0, 'a', 't', ''),
      piece(1, 'b', 't', '{"n"'),
      piece(0, null, null, A),
      piece(1, '', '', ':2}'),
    ],
  ],
  ['all with the index 0', [piece(0, 'a', 't', A), piece(0, 'b', 't', B)]],
  ['with no index or id', [piece(undefined, '', 't', A), piece(undefined, '', 't', B)]],
  ['with the name last', [piece(0, 'a', null, A), piece(0, null, 't', ''), piece(1, 'b', 't', B)]],
  [
    'with the name in each piece',
    [piece(0, 'a', 't', '{"n":'), piece(0, 'a', 't', '{"a":1}}'), piece(1, 'b', 't', { n: 2 })],
  ],
  ['and sent again', [piece(0, 'a', 't', A), piece(1, 'b', 't', B), piece(1, 'b', 't', B)]],
])('two calls are put together when they come %s', async ([, chunks]) => {
  const { reply } = await ask((it) => streaming(it).end(chunks.join('') + chunk({}, 'stop')));
  expect(reply.tool_calls).toEqual(
    [A, B].map((args) => ({
      id: expect.stringMatching(/./),
      type: 'function',
      function: { name: 't', arguments: args },
    })),
  );
});

test("a refusal and a call's signature are kept", async () => {
  const extra_content = { google: { thought_signature: 'abc' } };
  const call = { id: 'a', function: { name: 't', arguments: '{}' }, extra_content };
  const text = chunk({ refusal: 'N' }) + chunk({ refusal: 'o', tool_calls: [call] }) + DONE;
  const { reply } = await ask((it) => streaming(it).end(text));
  expect(reply).toMatchObject({ content: null, refusal: 'No', tool_calls: [call] });
});

const whole = JSON.stringify(completion({ content: 'Hello' }));

test.for<[string, Parameters<typeof ask>[0]]>([
  ['ignores `stream`', (it) => it.end(whole)],
  ['gives its stream no type', (it) => it.end(chunk({ content: 'Hello' }, 'stop'))],
  [
    'refuses to stream',
    (it, body) =>
      Object(body).stream ? it.writeHead(400).end('Cannot use tools with stream') : it.end(whole),
  ],
])('an endpoint that %s is understood', async ([, respond]) => {
  expect(await ask(respond)).toMatchObject({ reply: { content: 'Hello' }, pieces: ['Hello'] });
});

const begun = chunk({ content: 'Hel' });

test.for<[string, (response: ServerResponse) => unknown, string]>([
  ['ends early', (it) => it.end(begun), 'broke off its reply'],
  ['is cut', (it) => it.write(begun, () => it.destroy()), 'broke off its reply'],
  ['has an error', (it) => it.end(`data: {"error":"bad sk-very-secret"}\n\n${DONE}`), 'bad ***'],
  ['has an error event', (it) => it.end(`event: error\ndata: busy\n\n${DONE}`), 'busy'],
  ['finishes with an error', (it) => it.end(chunk({}, 'error') + DONE), 'failed in its reply'],
  ['is not JSON', (it) => it.end(`data: <html>\n\n${DONE}`), '<html>'],
])('a stream that %s is a failure', async ([, respond, said]) => {
  await expect(ask((it) => respond(streaming(it)))).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining(said),
  });
});

test('a stream that falls silent times out, and one that is cancelled says so', async () => {
  const respond = (it: ServerResponse) => streaming(it).write(begun);
  await expect(ask(respond, { timeoutMs: 100 })).rejects.toMatchObject({ code: 'TIMEOUT' });
  const stop = new AbortController();
  const asking = ask(respond, { signal: stop.signal, onText: () => stop.abort() });
  await expect(asking).rejects.toMatchObject({ code: 'CANCELLED' });
});
