import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { createToolyard } from '../src/index.js';
import { BIN, isAlive, project } from './project.js';

async function shell(command: string, envs: object, guards: object) {
  const config = { guards, extensions: { developer: { type: 'builtin', envs } } };
  await using toolyard = await createToolyard({ config });
  const warnings: string[] = [];
  toolyard.on('warning', ({ message }) => warnings.push(message));
  const { content, isError } = await toolyard.callTool('shell', { command });
  return { text: content[0]?.text, isError, warnings };
}

test("a blocked variable in developer's envs does not reach the shell", async () => {
  const envs = { NODE_OPTIONS: '--inspect', KEPT: 'yes' };
  expect(await shell('echo "$KEPT,$NODE_OPTIONS"', envs, {})).toMatchObject({
    text: 'yes,\n',
    warnings: [expect.stringContaining('NODE_OPTIONS')],
  });
  expect(await shell('echo ran', envs, { env: { strict: true } })).toMatchObject({
    isError: true,
    text: expect.stringContaining('NODE_OPTIONS'),
  });
});

test('the strictest guards leave the command itself as it is', async () => {
  const guards = { env: { strict: true }, malware: { fail_closed: true } };
  expect(await shell('PYTHONPATH=lib printenv PYTHONPATH', {}, guards)).toEqual({
    text: 'lib\n',
    warnings: [],
  });
});

test('a command that would fetch known malware is not run', async () => {
  const name = 'toolyard-invented-malware';
  const osv = await startOsv([malwareRecord('MAL-1', 'npm', name, { versions: ['1.0.0'] })]);
  const command = `exit 0; npx -y ${name}@1.0.0`;
  expect(await shell(command, {}, { malware: { endpoint: osv.url } })).toMatchObject({
    isError: true,
    text: expect.stringContaining('MAL-1'),
  });
});

test('toolyard mcp developer ends a running command when its input ends', async () => {
  const server = spawn(process.execPath, [BIN, 'mcp', 'developer'], { cwd: project().folder });
  onTestFinished(() => void server.kill());
  const command = 'echo $$; exec sleep 600';
  const params = { name: 'shell', arguments: { command }, _meta: { progressToken: 1 } };
  server.stdin.write(
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`,
  );
  const [line] = await once(createInterface({ input: server.stdout }), 'line');
  const pid = Number(JSON.parse(line).params.message);
  expect(isAlive(pid)).toBe(true);
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(isAlive(pid)).toBe(false);
});
