import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { ID, onStdio } from './digits.js';
import { BIN } from './project.js';
import { served } from './serve-project.js';

const HELLO =
  '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}';
const call = (tool: string, args: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"s__${tool}","arguments":${args}}}`;
const rows = (count: number) => `{"v":[${'[1.0],'.repeat(count)}[${ID}]]}`;

function smallGateway(...flags: string[]) {
  const { folder, env } = served({ extensions: { s: onStdio }, gateway: { log_level: 'debug' } });
  const args = ['--max-old-space-size=128', BIN, 'serve', ...flags];
  const child = spawn(process.execPath, args, { cwd: folder, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('on HTTP a body of 4 MB of [1.0] is refused, and a gateway with a small heap goes on', async () => {
  const { stdout, stderr } = smallGateway('--http', '0', '--json');
  stderr.resume();
  const { url } = JSON.parse((await once(stdout, 'data'))[0]);
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  const post = (body: string) => fetch(url, { method: 'POST', headers, body });
  headers['mcp-session-id'] = (await post(HELLO)).headers.get('mcp-session-id') ?? '';
  const refused = await post(call('echo', rows(690_000)));
  expect([refused.status, await refused.text()]).toEqual([413, expect.stringContaining('as 1.0')]);
  expect(await (await post(call('echo', rows(2)))).text()).toContain(`:${rows(2)}`);
});

test('on stdio such a request is refused, and such a result is passed on and logged', async () => {
  const { stdin, stdout, stderr } = smallGateway();
  let log = '';
  stderr.on('data', (text) => (log += text));
  const lines = on(createInterface({ input: stdout }), 'line');
  async function ask(line: string): Promise<string> {
    stdin.write(`${line}\n`);
    for (;;) {
      const [answer] = (await lines.next()).value;
      if (answer.includes('"id":')) return answer;
    }
  }
  await ask(HELLO);
  expect(await ask(call('echo', rows(110_000)))).toMatch(/"id":1,"error".*as 1\.0/);
  expect((await ask(call('dense', '{}'))).slice(-100)).toContain(`[1],[${ID}]]`);
  await expect.poll(() => log).toContain('numbers such as 1.0');
});
