import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { isRunning, openYard, writePlugin } from '../../test/yard.js';

const services = { files: { read: (size: number) => 'x'.repeat(size) } };
const requires = { services: ['files'] };

/** A command plugin that asks for `count` megabytes, and reads nothing more until it gets SIGUSR2. */
const DEAF = `import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
setInterval(() => {}, 1000);
process.on('SIGUSR2', () => process.stdin.resume());
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: null });
  if (method !== 'call') return;
  const { count, mark, hang } = params.arguments;
  if (mark) writeFileSync(mark, '');
  if (count) process.stdin.pause();
  for (let n = 0; n < count; n++)
    send({ id: 'r' + n, method: 'service', params: { service: 'files', method: 'read', arguments: [2 ** 20] } });
  if (!hang) setTimeout(() => send({ id, result: { pid: process.pid } }), 50);
});`;

function deaf() {
  const run = { command: [process.execPath, 'index.mjs'] };
  const fields = { run, requires, limits: { concurrency: 1 } };
  return openYard({ paths: [writePlugin(scratchFolder(), 'a', fields, DEAF)] }, { services });
}

test('a call that ends while a plugin does not read is not run when it wakes', async () => {
  const { value } = await deaf();
  const { pid } = await value('demo__echo', { count: 4 });
  const mark = join(scratchFolder(), 'ran');
  await expect(value('demo__echo', { mark }, { timeoutMs: 50 })).rejects.toMatchObject({
    code: 'TIMEOUT',
  });
  process.kill(Number(pid), 'SIGUSR2');
  await value();
  expect(existsSync(mark)).toBe(false);
});

test('a plugin that keeps asking and never reads is stopped', async () => {
  const { value } = await deaf();
  const { pid } = await value();
  await expect(value('demo__echo', { count: 140, hang: true })).rejects.toThrow(/unread/);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test('a module that logs more than its memory limit in one loop loses nothing', async () => {
  const code = `export default (_args, { services }) => {
    for (let n = 0; n < 1000; n++) services.log.info('m'.repeat(100_000));
    return {};
  };`;
  const fields = { requires: { services: ['log'] }, limits: { memory_mb: 96 } };
  const { value } = await openYard({ paths: [writePlugin(scratchFolder(), 'a', fields, code)] });
  let heard = 0;
  await value('demo__echo', {}, { onLog: () => heard++ });
  expect(heard).toBe(1000);
});
