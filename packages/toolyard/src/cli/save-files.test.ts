import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { saveFiles } from './save-files.js';

async function save(folder: string, ...parts: object[]): Promise<string[]> {
  const files = parts.map((part) => ({ kind: 'resource', content: Buffer.from('new'), ...part }));
  const names: string[] = [];
  for await (const path of saveFiles(folder, files)) names.push(relative(folder, path));
  return names;
}

test.for([
  ['https://example.com/a/Q1%20report.pdf?sig=1/2', undefined, 'Q1_report.pdf'],
  ['file:///../../up.png', undefined, 'up.png'],
  ['x:..%2F..%5Cup%00%1b', 'image/jpeg', 'up.jpg'],
  ['C:\\Users\\u1\\报告.docx', undefined, '报告.docx'],
  ['file:///..', 'image/svg+xml', 'resource.svg'],
  ['file:///.bashrc', 'a/../../b', 'bashrc.bin'],
  ['file:///-rf', 'audio/x-wav; rate=1', 'rf.wav'],
  ['file:///NUL.txt', undefined, 'resource-NUL.txt'],
  ['memo://toolyard', 'application/yaml', 'resource-toolyard.yaml'],
  ['memo://toolyard.lock', undefined, 'resource-toolyard.lock'],
  [`memo://${'𠀀'.repeat(300)}.txt`, undefined, `${'𠀀'.repeat(50)}.txt`],
  [7, {}, 'resource.bin'],
])('the name of file %# stays a plain one in the folder', async ([uri, mimeType, name]) => {
  const folder = scratchFolder();
  expect([await save(folder, { uri, mimeType }), readdirSync(folder)]).toEqual([[name], [name]]);
});

test('no file is overwritten, and no link is followed', async () => {
  const [folder, outside] = [scratchFolder(), join(scratchFolder(), 'outside')];
  writeFileSync(join(folder, 'a.png'), 'old');
  symlinkSync(outside, join(folder, 'a-2.png'));
  const part = { uri: 'memo://a.png' };
  expect(await save(folder, part, part)).toEqual(['a-3.png', 'a-4.png']);
  expect([readFileSync(join(folder, 'a.png'), 'utf8'), existsSync(outside)]).toEqual([
    'old',
    false,
  ]);
});
