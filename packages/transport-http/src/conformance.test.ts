import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { needNewNode } from '../../../test-support/programs.js';
import { runScenario } from '../test/conformance-client.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const suite = `${root}node_modules/@modelcontextprotocol/conformance`;

/** They are an extension of the protocol, which the suite runs and does not score. */
const CLIENT_CREDENTIALS = ['auth/client-credentials-jwt', 'auth/client-credentials-basic'];

function requiredScenarios(revision: string): string[] {
  const requirements = readFileSync(`${suite}/requirements/${revision}.yaml`, 'utf8');
  const list = /^client:\n((?:[ #].*\n)+)/m.exec(requirements)?.[1] ?? '';
  return Array.from(list.matchAll(/^ +- (\S+)/gm), ([, name]) => String(name));
}

/**
 * Runs the scenarios that conformance-relay.sh hands over, two at a time. The suite starts all at
 * once, which on a small machine stalls its own servers past their timeouts.
 */
async function relayPort(): Promise<string> {
  const lanes: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];
  const server = createServer((socket) => {
    const run = async (line: string) => {
      const space = line.indexOf(' ');
      await runScenario(line.slice(0, space), JSON.parse(line.slice(space)) ?? {});
    };
    createInterface({ input: socket }).once('line', (line) => {
      const turn = Promise.resolve(lanes.shift()).then(() => run(line));
      lanes.push(
        turn.then(
          () => socket.end('0\n'),
          (error) => socket.end(`1 ${error}\n`),
        ),
      );
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return String((server.address() as AddressInfo).port);
}

test.for([
  ['2025-11-25', 18],
  ['2026-07-28', 32],
] as const)(
  'the required client scenarios of %s pass, all %i, and those of client credentials',
  { timeout: 300_000 },
  async ([revision, count], context) => {
    const command = 'bash test/conformance-relay.sh';
    const flags = ['--requirements', revision, '--timeout', '240000', '--verbose'];
    const env = { PATH: process.env.PATH, RELAY_PORT: await relayPort() };
    const runner = spawn(
      needNewNode(context),
      [`${suite}/dist/index.js`, 'client', '--command', command, ...flags],
      { cwd: root, env, stdio: ['ignore', 'pipe', 'ignore'] },
    );
    onTestFinished(() => void runner.kill());
    const [output, [status]] = await Promise.all([text(runner.stdout), once(runner, 'exit')]);
    const summary = output.slice(output.indexOf('SUITE SUMMARY'));
    const required = [...requiredScenarios(revision), ...CLIENT_CREDENTIALS];
    const passed = required.filter((name) =>
      new RegExp(`^✓ ${name}: [1-9]\\d* passed, 0 failed$`, 'm').test(summary),
    );
    expect(passed, summary).toEqual(required);
    expect(passed).toHaveLength(count + CLIENT_CREDENTIALS.length);
    expect(status).toBe(0);
  },
);
