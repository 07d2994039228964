import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { needNewNode } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const suite = `${root}node_modules/@modelcontextprotocol/conformance`;

function requiredScenarios(revision: string): string[] {
  const requirements = readFileSync(`${suite}/requirements/${revision}.yaml`, 'utf8');
  const list = /^client:\n((?:[ #].*\n)+)/m.exec(requirements)?.[1] ?? '';
  return Array.from(list.matchAll(/^ +- (\S+)/gm), ([, name]) => String(name));
}

/**
 * A socket that lets two clients go on at a time. The suite starts all of them at once, which on a
 * small machine stalls its own servers past their timeouts.
 */
async function turnstile(): Promise<string> {
  const path = `${scratchFolder()}/turnstile`;
  const lanes: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];
  const server = createServer((socket) => {
    const left = new Promise((resolve) => socket.on('error', resolve).on('close', resolve));
    lanes.push(Promise.resolve(lanes.shift()).then(() => socket.resume().write('go') && left));
  });
  await once(server.listen(path), 'listening');
  onTestFinished(() => void server.close());
  return path;
}

test.for([
  ['2025-11-25', 18],
  ['2026-07-28', 32],
] as const)(
  'the required client scenarios of %s pass, all %i',
  { timeout: 300_000 },
  async ([revision, count], context) => {
    const command = `"${process.execPath}" test/conformance-client.mjs`;
    const flags = ['--requirements', revision, '--timeout', '240000', '--verbose'];
    const env = { PATH: process.env.PATH, TURNSTILE: await turnstile() };
    const runner = spawn(
      needNewNode(context),
      [`${suite}/dist/index.js`, 'client', '--command', command, ...flags],
      { cwd: root, env, stdio: ['ignore', 'pipe', 'ignore'] },
    );
    onTestFinished(() => void runner.kill());
    const [output, [status]] = await Promise.all([text(runner.stdout), once(runner, 'exit')]);
    const summary = output.slice(output.indexOf('SUITE SUMMARY'));
    const required = requiredScenarios(revision);
    const passed = required.filter((name) =>
      new RegExp(`^✓ ${name}: [1-9]\\d* passed, 0 failed$`, 'm').test(summary),
    );
    expect(passed, summary).toEqual(required);
    expect(passed).toHaveLength(count);
    expect(status).toBe(0);
  },
);
