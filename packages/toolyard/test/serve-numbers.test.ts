import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { jsonText } from '../../../test-support/json-numbers.js';
import { ID, NEIGHBOUR, onEveryWire, onStdio } from './digits.js';
import { served } from './serve-project.js';

/** Sends a request whose parts are text, and gives the text of all that comes up to its answer. */
type Ask = (method: string, params?: string, id?: string, meta?: string) => Promise<string>;
type Project = ReturnType<typeof served>;

const HELLO =
  '"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}';
const ENVELOPE =
  '"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}';

function request(method: string, params = '', id = '1', meta = ''): string {
  const members = [params, `"_meta":{${meta}}`].filter(Boolean).join();
  return `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":{${members}}}`;
}

async function stdioClient(project: Project): Promise<Ask> {
  const { command, args, env } = project.onStdio();
  const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  const lines = on(createInterface({ input: child.stdout }), 'line');
  const ask: Ask = async (...parts) => {
    child.stdin.write(`${request(...parts)}\n`);
    for (let heard = ''; ; ) {
      const [line] = (await lines.next()).value;
      heard += line;
      if ('id' in JSON.parse(line)) return heard;
    }
  };
  await ask('initialize', HELLO);
  return ask;
}

function post(url: string, body: string, headers: object = {}): Promise<Response> {
  const accept = 'application/json, text/event-stream';
  const all = { 'content-type': 'application/json', accept, ...headers };
  return fetch(url, { method: 'POST', body, headers: all });
}

async function sessionClient(project: Project): Promise<Ask> {
  const { url } = await project.listen();
  const opened = await post(url, request('initialize', HELLO));
  const headers = { 'mcp-session-id': opened.headers.get('mcp-session-id') };
  return async (...parts) => (await post(url, request(...parts), headers)).text();
}

async function modernClient(project: Project): Promise<Ask> {
  const { url } = await project.listen();
  return async (method, params = '', id = '1', meta = '') => {
    const { name, uri } = JSON.parse(`{${params}}`);
    const headers = {
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      ...((name ?? uri) && { 'mcp-name': name ?? uri }),
    };
    const body = request(method, params, id, [ENVELOPE, meta].filter(Boolean).join());
    return (await post(url, body, headers)).text();
  };
}

test.each([
  ['stdio', stdioClient],
  ['HTTP with a session', sessionClient],
  ['HTTP of 2026-07-28', modernClient],
])('on %s any JSON number passes the gateway digit for digit, both ways', async (_, connect) => {
  const ask = await connect(served({ extensions: await onEveryWire() }));
  await fc.assert(
    fc.asyncProperty(jsonText, fc.constantFrom('s', 'json', 'sse'), async (value, server) => {
      const args = `{"v":${value}}`;
      const heard = await ask('tools/call', `"name":"${server}__echo","arguments":${args}`);
      expect(heard).toContain(JSON.stringify(`got ${args}`));
      expect(heard).toContain(`"structuredContent":${args}`);
    }),
    { seed: 53, numRuns: 60 },
  );

  const echo = '"name":"s__echo","arguments":{}';
  const heard = await ask('tools/call', echo, ID, `"progressToken":${NEIGHBOUR}`);
  expect(heard).toContain(`"id":${ID},"result"`);
  expect(heard).toContain(`"progressToken":${NEIGHBOUR}`);
  expect(await ask('no/such', '', ID)).toContain(`"id":${ID},"error"`);
  const tools = await ask('tools/list');
  expect(tools).toContain('"maximum":9223372036854775807');
  expect(tools).toContain(`"owner":${ID}`);
  expect(await ask('resources/list')).toContain(`"size":${ID}`);
  expect(await ask('resources/read', '"uri":"x://a"')).toContain(`"row":${ID}`);
  expect(await ask('prompts/get', '"name":"s__p"')).toContain(`"row":${ID}`);
  expect(await ask('tools/call', '"name":"s__fail"')).toContain(`"row":${ID}`);
  expect(await ask('tools/call', '"name":"s__bare"')).toMatch(
    new RegExp(`"structuredContent":(\\{"result":)?${ID}`),
  );
});

test('two requests whose ids round alike are both answered', async () => {
  const call = (id: string) => request('tools/call', '"name":"s__echo","arguments":{}', id);
  const { start } = served({ extensions: { s: onStdio } });
  const { stdout } = await start(['serve'], { input: `${call(ID)}\n${call(NEIGHBOUR)}\n` }).ended;
  expect(stdout).toContain(`"id":${ID},"result"`);
  expect(stdout).toContain(`"id":${NEIGHBOUR},"result"`);
});
