import { linkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writePlugin } from '../../test/yard.js';
import { unpack } from './unpack.js';

const archiveOf = (cwd: string, ...paths: string[]) =>
  gzipSync(create({ cwd, sync: true }, paths).read() ?? '');

test("takes the manifest's folder alone, with its hard links", async () => {
  const root = scratchFolder();
  const folder = writePlugin(root, 'a');
  linkSync(join(folder, 'index.mjs'), join(folder, 'same.mjs'));
  writeFileSync(join(root, 'index.mjs'), 'stray');
  const files = await unpack(archiveOf(root, 'a', 'index.mjs'));
  expect([...files.keys()].sort()).toEqual(['index.mjs', 'plugin.json', 'same.mjs']);
  expect(String(files.get('index.mjs'))).toContain('export default');
  expect(files.get('same.mjs')).toEqual(files.get('index.mjs'));
});

test('says why an archive cannot be used', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a');
  writePlugin(root, 'b');
  await expect(unpack(archiveOf(root, 'a', 'b'))).rejects.toThrow('several plugins');
  await expect(unpack(gzipSync(archiveOf(root, 'a')))).rejects.toThrow('compressed twice');
  await expect(unpack(Buffer.from('<html>'))).rejects.toThrow('not a whole gzipped tar');
  await expect(unpack(gzipSync(Buffer.alloc(2 ** 26 + 1), { level: 1 }))).rejects.toThrow(
    'more than 64 MiB',
  );
});
