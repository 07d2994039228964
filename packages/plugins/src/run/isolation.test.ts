import { type JsonObject, type Metric, ToolyardError } from '@toolyard/core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { isRunning, openYard, writePlugin } from '../../test/yard.js';

const ACTS = `
const kept = [];
let tries = 0;
export default async ({ act, ...args }, context) => {
  if (act === 'loop') for (;;);
  if (act === 'exit') process.exit(3);
  if (act === 'heap') for (;;) kept.push(new Array(1e5).fill(kept.length));
  if (act === 'buffers') for (let n = 0; n < 20; n++) kept.push(Buffer.alloc(1e7, 1));
  if (act === 'reserve') kept.push(Buffer.alloc(2e8));
  if (act === 'litter') Buffer.alloc(8e6, 1);
  if (act === 'throw') throw new Error('Wrapped: ' + new Error('inner').stack);
  if (act === 'flaky' && ++tries < 3) throw context.error('UPSTREAM', 'Try again.');
  if (act === 'meet') await context.services.gate.pass();
  if (act === 'wait') {
    context.progress({ progress: 1 });
    await new Promise((resolve) => context.signal.addEventListener('abort', resolve));
    console.log('gave up');
  }
  if (act === 'report') {
    console.log('plain');
    console.log(JSON.stringify({ level: 'warn', msg: 'shaped', n: 1 }));
    context.metric('things', 2, { labels: { kind: 'x' } });
  }
  const { caller, requestId, deadline, quota } = context;
  return args.give ?? { pid: process.pid, args, caller, requestId, deadline, quota };
};`;

const folderOf = (fields: JsonObject = {}) => ({
  paths: [writePlugin(scratchFolder(), 'a', fields, ACTS)],
});

test('validates input with defaults, ranges, groups and conditions, naming the field', async () => {
  const input = JSON.parse(`{
    "properties": { "mode": { "enum": ["fast", "deep"], "default": "fast" },
      "options": { "type": "object", "default": {}, "properties": { "depth": { "maximum": 5, "default": 1 } } } },
    "if": { "properties": { "mode": { "const": "deep" } }, "required": ["mode"] }, "then": { "required": ["reason"] } }`);
  const { value } = await openYard(folderOf({ input }), { policy: { validation: false } });
  expect((await value()).args).toEqual({ mode: 'fast', options: { depth: 1 } });
  for (const [args, field] of [
    [{ mode: 'slow' }, 'mode'],
    [{ options: { depth: 6 } }, 'options.depth'],
    [{ mode: 'deep' }, 'reason'],
  ] as const) {
    await expect(value('demo__echo', args)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENTS',
      message: expect.stringContaining(field),
    });
  }
});

test('normalises and validates output, and trims it to the fields asked for', async () => {
  const output = { type: 'object', properties: { a: { type: 'string' }, b: { default: 2 } } };
  const { manager, value } = await openYard(folderOf({ output }));
  const give = { a: 'x', internal: 1 };
  expect(await manager.callTool('demo__echo', { give })).toEqual({
    content: [{ type: 'text', text: '{"a":"x","b":2}' }],
    structuredContent: { a: 'x', b: 2 },
    _meta: { 'toolyard/usage': expect.any(Object) },
  });
  expect(await value('demo__echo', { give }, { fields: ['b'] })).toEqual({ b: 2 });
  await expect(value('demo__echo', { give: { a: 1 } })).rejects.toThrow(
    /INVALID_OUTPUT.*a must be/,
  );
});

test('declared errors drive retries, and no error shows a stack', async () => {
  const fields = { errors: { UPSTREAM: { code: 3001, retry: true } } };
  const plain = await openYard(folderOf(fields));
  expect(await plain.manager.callTool('demo__echo', { act: 'flaky' })).toMatchObject({
    isError: true,
    _meta: { 'toolyard/error': { name: 'UPSTREAM', code: 3001 } },
  });
  const { content } = await plain.manager.callTool('demo__echo', { act: 'throw' });
  expect(content[0]?.text).toBe('PLUGIN_FAILED (2000): demo.echo failed: Wrapped: Error: inner');
  const retrying = await openYard(folderOf(fields), { policy: { retry: { delay: 0.01 } } });
  expect(await retrying.value('demo__echo', { act: 'flaky' })).toHaveProperty('pid');
});

test.each([
  ['exit', 'OUTCOME_UNKNOWN', /exited with code 3/],
  ['heap', 'OUTCOME_UNKNOWN', /memory limit of 32 MB/],
  ['reserve', 'OUTCOME_UNKNOWN', /memory limit of 32 MB/],
  ['buffers', 'OUTCOME_UNKNOWN', /memory limit of 32 MB/],
])('%s fails that call and nothing else', async (act, code, message) => {
  const { promise, resolve } = gate();
  const services = { gate: { pass: () => promise } };
  const { value } = await openYard(
    folderOf({ limits: { memory_mb: 32 }, requires: { services: ['gate'] } }),
    { services },
  );
  const bystander = value('demo__echo', { act: 'meet' });
  await expect(value('demo__echo', { act })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  resolve();
  expect(await bystander).toHaveProperty('pid');
  expect(await value()).toHaveProperty('pid');
});

test('buffers that are garbage do not count against the limit', async () => {
  const { value } = await openYard(folderOf({ limits: { memory_mb: 32 } }));
  const { pid } = await value();
  for (let n = 0; n < 20; n++) expect((await value('demo__echo', { act: 'litter' })).pid).toBe(pid);
});

test('closing while a plugin hangs in its start leaves no process and blames nobody', async () => {
  const code =
    'console.log(process.pid); export default () => {}; export const setup = () => new Promise(() => {});';
  const { manager, logs, warnings } = await openYard(
    { paths: writePlugin(scratchFolder(), 'a', {}, code) },
    { lazy: true },
  );
  const refused = expect(manager.callTool('demo__echo')).rejects.toMatchObject({
    code: 'CANCELLED',
  });
  await expect.poll(() => logs.length).toBe(1);
  await manager.close();
  await refused;
  expect(isRunning(logs[0]?.message)).toBe(false);
  expect(warnings).toEqual([]);
});

test('a namespace can be disabled, enabled and restarted like any extension', async () => {
  const { manager, value } = await openYard(folderOf());
  const first = await value();
  await manager.disableExtension('demo');
  await expect(value()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await manager.enableExtension('demo');
  const second = await value();
  await manager.restartExtension('demo');
  expect(new Set([first.pid, second.pid, (await value()).pid]).size).toBe(3);
  await expect.poll(() => isRunning(first.pid) || isRunning(second.pid)).toBe(false);
});

test('an endless loop times out and its process is killed', async () => {
  const { value } = await openYard(folderOf({ limits: { timeout: 1, concurrency: 1 } }));
  const { pid } = await value();
  const [looping, queued] = [value('demo__echo', { act: 'loop' }), value()];
  await expect(looping).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect((await queued).pid).not.toBe(pid);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test('the pool grows to its concurrency, gives each call its context, and shrinks', async () => {
  const { promise, resolve } = gate();
  let inside = 0;
  const pass = () => (++inside === 2 ? resolve() : promise);
  const section = {
    ...folderOf({ limits: { concurrency: 2 }, requires: { services: ['gate'] } }),
    idle_timeout: 0.2,
  };
  const { value } = await openYard(section, { services: { gate: { pass } } });
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const values = await Promise.all(
    ids.map((id) => value('demo__echo', { act: 'meet' }, { caller: { id } })),
  );
  const pids = [...new Set(values.map(({ pid }) => pid))];
  expect(pids).toHaveLength(2);
  expect(values).toMatchObject(ids.map((id) => ({ caller: { id }, quota: { concurrency: 2 } })));
  expect(new Set(values.map(({ requestId }) => requestId)).size).toBe(5);
  expect(values[0]?.deadline).toBeLessThanOrEqual(Date.now() + 30_000);
  await expect.poll(() => pids.some(isRunning)).toBe(false);
  expect(await value()).toHaveProperty('pid');
});

test('cancelling reaches the plugin, and closing leaves no process', async () => {
  const { manager, value, logs } = await openYard(folderOf());
  const { pid } = await value();
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(value('demo__echo', { act: 'wait' }, options)).rejects.toMatchObject({
    code: 'CANCELLED',
  });
  await expect.poll(() => logs.map(({ message }) => message)).toContain('gave up');
  await manager.close();
  expect(isRunning(pid)).toBe(false);
});

test('what it prints becomes logs, and its metrics become events', async () => {
  const { manager, value, logs } = await openYard(folderOf());
  const metrics: Metric[] = [];
  manager.on('metric', (metric) => metrics.push(metric));
  const { requestId } = await value('demo__echo', { act: 'report' });
  expect(logs).toMatchObject([
    { level: 'info', message: 'plain', extension: 'demo', callId: requestId },
    { level: 'warning', message: 'shaped', data: { n: 1 } },
  ]);
  expect(metrics).toMatchObject([
    { name: 'things', value: 2, labels: { kind: 'x', plugin: 'demo.echo' } },
  ]);
});

test('launch guards apply', async () => {
  const launch = () => Promise.reject(new ToolyardError('BLOCKED', 'No processes here.'));
  const { manager } = await openYard(folderOf(), { manager: { guards: [{ launch }] } });
  expect(manager.status()).toMatchObject([
    { state: 'failed', error: { message: expect.stringContaining('No processes here') } },
  ]);
});

test('a trusted plugin runs in this process', async () => {
  const section = { ...folderOf(), trusted: ['demo.*'] };
  expect((await (await openYard(section)).value()).pid).toBe(process.pid);
});

function gate() {
  let resolve = () => {};
  const promise = new Promise<void>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}
