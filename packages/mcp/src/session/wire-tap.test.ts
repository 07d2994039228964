import { type ConnectContext, ExtensionManager, type WireEvent } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { contractServer } from '@toolyard/sdk/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { connectPipe } from '../connect-pipe.js';
import { linePipe } from '../framing/line-pipe.js';

const SECRET = 'p"ä/ss<wörd>\\9';

/** A watched manager whose extension `s` speaks lines. `say` writes one as the latest server. */
async function watched(fields: object = {}) {
  let latest: { context: ConnectContext; say(line: string): void } | undefined;
  const transport = defineTransport({
    type: 'lines',
    config: z.object({}),
    connect(_, context) {
      const say = (line: string) => pipe.push(new TextEncoder().encode(`${line}\n`));
      const receive = contractServer({
        send: (message) => say(JSON.stringify(message)),
        crash() {},
      });
      const pipe = linePipe({
        write(text) {
          for (const line of text.trim().split('\n')) receive(JSON.parse(line));
        },
        close() {},
      });
      latest = { context, say };
      return connectPipe(() => pipe, context);
    },
  });
  const manager = new ExtensionManager({ transports: [transport] });
  onTestFinished(() => manager.close());
  const seen: WireEvent[] = [];
  const stop = manager.on('wire', (event) => seen.push(event));
  await manager.addExtension({ type: 'lines', name: 's', envs: { PASSWORD: SECRET }, ...fields });
  await manager.listTools();
  const shown = (line: string) => {
    latest?.say(line);
    return seen.at(-1);
  };
  return { manager, seen, stop, shown, context: () => latest?.context };
}

test('shows both directions from the handshake on, and offers nothing once nobody watches', async () => {
  const { seen, stop, context } = await watched();
  expect(seen.map(({ direction, text }) => [direction, JSON.parse(text).method])).toEqual([
    ['sent', 'server/discover'],
    ['received', undefined],
    ['sent', 'initialize'],
    ['received', undefined],
    ['sent', 'notifications/initialized'],
    ['sent', 'tools/list'],
    ['received', undefined],
  ]);
  stop();
  expect(context()?.wire).toBeUndefined();
});

test('shows a line that is not JSON as text, and numbers with their digits', async () => {
  const { shown } = await watched();
  expect(shown('Listening on {stdio')).toMatchObject({
    direction: 'received',
    text: 'Listening on {stdio',
  });
  const notice = '{"jsonrpc":"2.0","method":"x","params":{"n":8123456789012345677,"s":"a\\nb"}}';
  expect(shown(notice)?.text).toBe(notice);
});

const asciiOnly = (json: string) =>
  json.replace(
    /[<>\u0080-\uffff]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
const notice = (data: unknown) => JSON.stringify({ jsonrpc: '2.0', method: 'x', params: { data } });

test.for([
  ['a string', notice(SECRET)],
  ['a key', notice({ [SECRET]: 1 })],
  ['JSON in a string', notice(JSON.stringify({ PASSWORD: SECRET }))],
  ['the escapes of Python or Go', notice(asciiOnly(JSON.stringify([SECRET])))],
  [
    'the escapes of PHP, nested',
    notice(JSON.stringify(JSON.stringify(SECRET).replace('/', '\\/'))),
  ],
  ['a line that breaks off', asciiOnly(notice(SECRET)).slice(0, -2)],
])('masks a secret in %s', async ([, line = '']) => {
  const text = (await watched()).shown(line)?.text;
  expect(text).toContain('***');
  expect(text).not.toMatch(/ss|rd/);
});

test("names each message's caller, also late, and masks the secrets of a call's headers", async () => {
  const { manager, seen, shown } = await watched();
  const cancel = new AbortController();
  const headers = { authorization: 'Bearer token-of-this-call' };
  const waiting = manager.callTool(
    's__wait',
    {},
    { caller: { id: 'a' }, headers, signal: cancel.signal },
  );
  await vi.waitUntil(() => seen.at(-1)?.text.includes('notifications/progress'));
  await manager.callTool('s__echo', { text: 'of b' }, { caller: { id: 'b' } });
  const { id } = JSON.parse(seen.at(-4)?.text ?? '');
  cancel.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
  const late = shown(JSON.stringify({ jsonrpc: '2.0', id, result: { got: 'token-of-this-call' } }));
  expect(late?.text).toContain('{"got":"***"}');
  expect(seen.slice(-6).map(({ caller }) => caller?.id)).toEqual([...'aabbaa']);

  // On a shared connection, a log may be about anybody's earlier call.
  void manager.callTool('s__wait', {}, { caller: { id: 'b' } }).catch(() => undefined);
  await vi.waitUntil(() => seen.at(-1)?.text.includes('notifications/progress'));
  const log = shown('{"jsonrpc":"2.0","method":"notifications/message","params":{"data":"x"}}');
  expect(log?.caller).toBeUndefined();
});

test("names an instance's owner and masks its credential, and no caller can listen", async () => {
  const { manager, seen } = await watched({ envs: { TOKEN: '${caller:TOKEN}' } });
  const asker = { caller: { id: 'a' } };
  const overheard: unknown[] = [];
  manager.scope(asker).on('wire', (event) => overheard.push(event));
  await manager.setCredential('TOKEN', 'credential-of-a', asker);
  await manager.callTool('s__echo', { text: 'credential-of-a' }, asker);
  expect(new Set(seen.map(({ owner }) => owner?.id))).toEqual(new Set(['a']));
  expect(seen.at(-1)?.text).toContain('"text":"***"');
  expect(overheard).toEqual([]);
});
