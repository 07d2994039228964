import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writePlugin } from '../../test/yard.js';
import { checkPlugin } from '../index.js';

const CLEAN = 'name: demo.echo\nversion: 1.10.0\ndescription: Grüße\nrun: { command: [echo] }\n';

function check(content: string | Uint8Array, name = 'plugin.yaml') {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), content);
  return checkPlugin(folder);
}

test('fills in defaults, and runs no code', async () => {
  const root = scratchFolder();
  const marker = join(root, 'ran');
  const code = `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(marker)}, '');`;
  const { manifest } = await checkPlugin(writePlugin(root, 'a', {}, code));
  expect(manifest).toMatchObject({ api: 1, input: { type: 'object' }, limits: { timeout: 30 } });
  expect(existsSync(marker)).toBe(false);
});

test.each([
  ['a byte order mark', Buffer.from(`\uFEFF${CLEAN}`)],
  ['CRLF', Buffer.from(CLEAN.replaceAll('\n', '\r\n'))],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  ['nulls and remarks', Buffer.from(`---\n${CLEAN}errors:\nlicense: MIT\n---\n`)],
])('reads a file with %s like a clean one', async (_, bytes) => {
  const { manifest } = await check(bytes);
  expect(manifest).toEqual((await check(CLEAN)).manifest);
  expect(manifest?.description).toBe('Grüße');
});

test('reads JSON with comments and trailing commas', async () => {
  const json =
    '{ // one\n\t"name": "a.b", "version": "1.0.0", /* two */ "description": "http://x", "run": { "command": ["x"], }, }';
  expect((await check(json, 'plugin.json')).manifest?.description).toBe('http://x');
});

test('keeps the spelling of numbers where text is meant', async () => {
  const more =
    'requires: { plugins: { a.b: 1.10 } }\ninput: { properties: { v: { type: string, enum: [1.10, 007] }, w: { type: [string, null] } } }';
  const { manifest } = await check(CLEAN.replace('[echo]', '[echo, 1.50]') + more);
  expect(manifest).toMatchObject({
    requires: { plugins: { 'a.b': '1.10' } },
    run: { command: ['echo', '1.50'] },
    input: { properties: { v: { enum: ['1.10', '007'] }, w: { type: ['string', 'null'] } } },
  });
});

test.each([
  [CLEAN.replace('1.10.0', '1.10'), 2, /three numbers.*not "1\.10"/],
  [`${CLEAN}api: 2`, 5, /api 2.*needs api 1/],
  [`${CLEAN}limits:\n  timeout: 5\n  concurency: 2`, 7, /Did you mean "concurrency"/],
  [`${CLEAN}errors:\n  BAD: { code: 404 }`, 6, /errors\.BAD\.code.*1xxx/],
  [`${CLEAN}errors:\n  BAD: { code: 1001, retry: yes }`, 6, /never retried/],
  [
    `${CLEAN}input: { properties: { a: { type: text } } }`,
    5,
    /`input` is not a usable JSON Schema/,
  ],
  [`${CLEAN}version: 2.0.0`, 5, /unique/],
  [CLEAN.replace('command: [echo]', 'module: ./gone.mjs'), 4, /gone\.mjs, which is not a file/],
  [CLEAN.replace('[echo]', '[echo], url: "http://127.0.0.1"'), 4, /exactly one/],
  [CLEAN.replace(/run.*/, ''), 1, /`run` is missing/],
  [Buffer.from(CLEAN, 'latin1'), 3, /Save the file as UTF-8/],
  [CLEAN.replace('version: ', 'version:\u00A0'), 2, /no-break space/],
  [`\`\`\`yaml\n${CLEAN}\`\`\``, 1, /code fence/],
  ['', 1, /empty/],
])('names the file, the line and the mend (%#)', async (content, line, message) => {
  const { manifest, problems } = await check(content);
  expect(manifest).toBeUndefined();
  expect(problems).toMatchObject([{ line, message: expect.stringMatching(message) }]);
  expect(problems[0]?.message).toContain(`plugin.yaml:${line}: `);
});
