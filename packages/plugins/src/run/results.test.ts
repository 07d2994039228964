import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';

test('a default meets a requirement and decides a condition', async () => {
  const input = JSON.parse(`{
    "properties": { "mode": { "enum": ["fast", "deep"], "default": "fast" }, "tries": { "default": 3 } },
    "required": ["tries"],
    "if": { "properties": { "mode": { "const": "deep" } } },
    "then": { "required": ["depth"] }
  }`);
  const paths = writePlugin(scratchFolder(), 'a', { input }, 'export default (args) => args;');
  const { value } = await openYard({ paths });
  expect(await value()).toEqual({ mode: 'fast', tries: 3 });
  await expect(value('demo__echo', { mode: 'deep' })).rejects.toThrow(': depth is required.');
});

test('a failure does not quote a secret of the config', async () => {
  const code =
    'export default (_, { config }) => { throw new Error("Refused: " + config.accessKey); };';
  const paths = writePlugin(scratchFolder(), 'a', { requires: { config: ['accessKey'] } }, code);
  const { value } = await openYard({
    paths,
    config: { 'demo.echo': { accessKey: 'k-0123456789' } },
  });
  await expect(value()).rejects.toThrow(/Refused: \*\*\*$/);
});

test('a result says what its own call used', async () => {
  const code = `let held;
  export default ({ work }) => {
    const start = process.cpuUsage();
    while (work && process.cpuUsage(start).user < 50_000);
    held = Buffer.alloc(work ? 30e6 : 0);
  };`;
  const { manager } = await openYard({ paths: writePlugin(scratchFolder(), 'a', {}, code) });
  const usageOf = async (work: boolean) =>
    (await manager.callTool('demo__echo', { work }))._meta?.['toolyard/usage'];
  const busy = await usageOf(true);
  expect(busy?.cpuMs).toBeGreaterThanOrEqual(50);
  expect(busy?.memoryBytes).toBeGreaterThan(30e6);
  expect((await usageOf(false))?.cpuMs).toBeLessThan(Number(busy?.cpuMs));
});
