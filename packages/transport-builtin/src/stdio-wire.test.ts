import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const SERVE = fileURLToPath(new URL('../test/serve.mjs', import.meta.url));

test('a served builtin drops and counts the progress that is not read, and still answers', async () => {
  const child = spawn(process.execPath, [SERVE, 'flood']);
  onTestFinished(() => void child.kill());
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'flood' } };
  child.stdin.write(`${JSON.stringify(call)}\n`);
  await once(child.stderr, 'readable');
  let heard = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    if ('result' in JSON.parse(line)) child.stdin.end();
    else heard++;
  }
  expect(heard).toBeLessThan(1000);
  expect(await text(child.stderr)).toContain(
    `${3000 - heard} progress and log notices were dropped`,
  );
});
