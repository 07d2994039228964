import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';

/** Calls a command plugin that takes U+2028 for a line end, and answers under the id that `idCode` gives. */
async function echo(idCode: string, text: string) {
  const code = `process.stdin.setEncoding('utf8').on('data', (chunk) => {
    for (const line of chunk.split(/[\\n\\u2028]/).filter(Boolean)) {
      const { id, params } = JSON.parse(line);
      console.log(JSON.stringify({ jsonrpc: '2.0', id: ${idCode}, result: params.arguments ?? null }));
    }
  });`;
  const fields = { run: { command: [process.execPath, 'index.mjs'] } };
  const { value } = await openYard({ paths: [writePlugin(scratchFolder(), 'a', fields, code)] });
  return (await value('demo__echo', { text })).text;
}

test('a Unicode line separator in the arguments does not split the message', async () => {
  expect(await echo('id', 'a\u2028b')).toBe('a\u2028b');
});

test('an answer may give the id as a string', async () => {
  expect(await echo('String(id)', 'hi')).toBe('hi');
});
