import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolDeclarations } from '@toolyard/sdk/typescript';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { readSaved } from './saved-types.js';

const written = toolDeclarations([
  { name: 'a', description: 'Café \n\n\u00a0\nb', inputSchema: {} },
]);

function saved(content: string | Buffer): Promise<string | undefined> {
  const file = join(scratchFolder(), 'tools.d.ts');
  writeFileSync(file, content);
  return readSaved(file);
}

test('reads the same declarations, however they were saved', async () => {
  const forms = [
    written,
    written.trimEnd(),
    written.replaceAll('\n', ' \r'),
    Buffer.from(`\ufeff${written.replaceAll('\n', '\r\n')}\r\n`, 'utf16le'),
  ];
  for (const form of forms) expect(await saved(form)).toBe(written);
});

test('refuses a file that someone else wrote, also if it quotes the header', async () => {
  for (const text of ['export const mine = 1;', `const header = '${written.split('\n', 1)}';`])
    await expect(saved(text)).rejects.toThrow('left alone');
  expect(await saved(`// Copyright.\n${written}`)).toContain(written);
});
