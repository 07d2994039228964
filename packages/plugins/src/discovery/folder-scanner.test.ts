import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writePlugin } from '../../test/yard.js';
import { FolderScanner } from './folder-scanner.js';

test('a plugin that moves while its folder is being scanned is never taken for removed', async () => {
  const root = scratchFolder();
  writePlugin(root, 'at-0');
  const scanner = new FolderScanner(root);
  await scanner.scan();
  for (let move = 0; move < 100; move++) {
    const scanning = scanner.scan();
    for (let tick = 0; tick < move % 10; tick++) await new Promise(setImmediate);
    renameSync(join(root, `at-${move}`), join(root, `at-${move + 1}`));
    expect(await scanning).not.toEqual([]);
    await scanner.scan();
  }
});

test('an entry that cannot be looked at is reported, and hides no plugin beside it', async () => {
  const root = scratchFolder();
  symlinkSync('loop', join(root, 'loop'));
  writePlugin(root, 'sound');
  expect(await new FolderScanner(root).scan()).toMatchObject([
    { problems: [{ file: join(root, 'loop') }] },
    { packages: [{ manifest: { name: 'demo.echo' } }] },
  ]);
});
