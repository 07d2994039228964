import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { validation } from '@toolyard/policy';
import { expect, onTestFinished, test } from 'vitest';
import { needNewNode } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { entry, listening, managerOf } from '../test/gateways.js';

const suite = fileURLToPath(
  new URL('../node_modules/@modelcontextprotocol/conformance', import.meta.url),
);

function requiredScenarios(revision: string): string[] {
  const requirements = readFileSync(`${suite}/requirements/${revision}.yaml`, 'utf8');
  const list = /^server:\n((?:[ #].*\n)+)/m.exec(requirements)?.[1] ?? '';
  return Array.from(list.matchAll(/^ +- (\S+)/gm), ([, name]) => String(name));
}

/** The suite runs these too, but does not require them. It skips `tasks-status-notifications` itself. */
const ALSO_PASSED = {
  '2025-11-25': ['json-schema-2020-12'],
  '2026-07-28': [
    'json-schema-2020-12',
    'http-custom-header-server-validation',
    'tasks-lifecycle',
    'tasks-capability-negotiation',
    'tasks-wire-fields',
    'tasks-request-state-removal',
    'tasks-mrtr-input',
    'tasks-request-headers',
    'tasks-dispatch-and-envelope',
    'tasks-required-task-error',
    'tasks-mrtr-composition',
  ],
};

test.for([
  ['2025-11-25', 30, 'legacy'],
  ['2025-11-25', 30, 'modern'],
  ['2026-07-28', 37, 'modern'],
] as const)(
  'the required server scenarios of %s pass, all %i, with a %s extension',
  { timeout: 300_000 },
  async ([revision, count, era], context) => {
    const node = needNewNode(context);
    const manager = await managerOf(
      { ...entry(era, 'conformance-server.mjs'), unprefixed: true },
      { middleware: [validation()] },
    );
    // One scenario wants a client without tasks to be refused, where the gateway would wait for it.
    const { url } = await listening(manager, { waitForTasks: false });
    // The suite gives some calls half a second, which loading the validator may take on a busy machine.
    await manager
      .callTool('test_sampling', {})
      .catch((error) => expect(error.code).toBe('INVALID_ARGUMENTS'));
    const runner = spawn(
      node,
      [`${suite}/dist/index.js`, 'server', '--url', url, '--requirements', revision],
      {
        cwd: scratchFolder(),
        env: { PATH: process.env.PATH },
        stdio: ['ignore', 'pipe', 'ignore'],
      },
    );
    onTestFinished(() => void runner.kill());
    const [output, [status]] = await Promise.all([text(runner.stdout), once(runner, 'exit')]);
    const summary = output.slice(output.indexOf('SUMMARY'));
    const required = requiredScenarios(revision);
    const wanted = [...required, ...ALSO_PASSED[revision]];
    const passed = wanted.filter((name) =>
      new RegExp(`^✓ ${name}: [1-9]\\d* passed, 0 failed$`, 'm').test(summary),
    );
    expect(passed, summary).toEqual(wanted);
    expect(required).toHaveLength(count);
    expect(status).toBe(0);
  },
);
