import {
  ExtensionManager,
  type ExtensionTasks,
  type JsonObject,
  type ManagerOptions,
  memoryStore,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { outcome, text } from '../test/yard.js';
import { circuitBreaker } from './recovery/circuit-breaker.js';
import { retry } from './recovery/retry.js';
import { rollouts } from './rollout/rollouts.js';
import { createShaping } from './shaping/shaping-section.js';

const SECRET = 'sk-4f9a8b7c6d5e4f3a';

/** Hosts of the extensions `a` and `b`, whose tool `t` is a task that ends as `end` says. */
function lab(end: () => Promise<ToolResult>) {
  const store = memoryStore();
  const started: JsonObject[] = [];
  const tasks: ExtensionTasks = {
    start: async (_, args) => ({ task: { id: String(started.push(args)), status: 'working' } }),
    async wait(_, call, report) {
      report({ status: 'working' });
      const result = await untilAborted(call.signal, end());
      report({ status: 'completed' });
      return result;
    },
    cancel: async () => undefined,
  };
  const connect = async () => ({
    listTools: async () => [{ name: 't', inputSchema: { type: 'object' } }],
    callTool: () => Promise.reject(new ToolyardError('TIMEOUT', 'It is too slow.')),
    close: async () => undefined,
    tasks,
  });
  async function host(options: ManagerOptions = {}) {
    const transports = [{ apiVersion: 1, type: 'lab', config: z.object({}), connect } as const];
    const manager = new ExtensionManager({ store, transports, ...options });
    onTestFinished(() => manager.close());
    await manager.addExtensions(['a', 'b'].map((name) => ({ type: 'lab', name })));
    return manager;
  }
  return { host, store, started };
}

const never = () => new Promise<never>(() => undefined);

test('a renamed task gets its fixed secret, which is neither stored nor shown', async () => {
  const { host, store, started } = lab(async () => ({ ...text(`bad ${SECRET}`), isError: true }));
  const set = vi.spyOn(store, 'set');
  const rules = { a__t: { name: 'dig', fixed: { key: '${env:KEY}' } } };
  const shaped = async () => host(await createShaping(rules, { environment: { KEY: SECRET } }));
  const first = await shaped();
  const { handle, tool } = await first.startTask('dig', { topic: 'tides' });
  for (const manager of [first, await shaped()])
    expect((await manager.waitForTask(handle)).content).toEqual(text('bad ***').content);
  expect([tool, started]).toEqual(['dig', [{ topic: 'tides', key: SECRET }]]);
  expect(JSON.stringify(set.mock.calls)).toMatch('tides');
  expect(JSON.stringify(set.mock.calls)).not.toMatch(SECRET);
});

test('a task can be reached after a new rule hides one of its arguments', async () => {
  const manager = await lab(never).host();
  const { handle } = await manager.startTask('a__t', { topic: 'tides' });
  manager.use(await createShaping({ a__t: { hide: ['topic'] } }));
  expect(await manager.cancelTask(handle)).toMatchObject({ status: 'cancelled' });
});

test('asking about a lost task counts against no side of a rollout', async () => {
  const { host } = lab(() => Promise.reject(new ToolyardError('NOT_FOUND', 'It is gone.')));
  const { handle } = await (await host()).startTask('a__t');
  const canary = rollouts([{ name: 'trial', stable: 'a', candidate: 'b', share: 1 }]);
  const manager = await host({ middleware: [canary] });
  const before = structuredClone(canary.status()[0]?.candidate);
  expect(await outcome(manager.waitForTask(handle))).toBe('NOT_FOUND');
  expect(canary.status()[0]?.candidate).toEqual(before);
});

test('a task can be cancelled while the circuit of its tool is open', async () => {
  const { host } = lab(never);
  const { handle } = await (await host()).startTask('a__t');
  const manager = await host({ middleware: [circuitBreaker({ failures: 1 })] });
  expect(await outcome(manager.callTool('a__t'))).toBe('TIMEOUT');
  expect(await outcome(manager.callTool('a__t'))).toBe('UNAVAILABLE');
  expect(await manager.cancelTask(handle)).toMatchObject({ status: 'cancelled' });
});

test('a task that could not be stored is not retried, and gives no handle', async () => {
  const { host, store, started } = lab(never);
  const manager = await host({ middleware: [retry({ delayMs: 1 })] });
  vi.spyOn(store, 'set').mockRejectedValue(new ToolyardError('UNAVAILABLE', 'Redis is down.'));
  await expect(manager.startTask('a__t')).rejects.toThrow('Redis is down.');
  expect(started).toHaveLength(1);
});
