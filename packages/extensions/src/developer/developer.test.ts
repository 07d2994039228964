import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { bundledManager } from '../../test/bundled-manager.js';

const DEVELOPER = { type: 'builtin', name: 'developer' };

test('writes, edits and reads a file, and keeps its mode', async () => {
  const { text, folder } = await bundledManager([DEVELOPER]);
  const path = 'a/b/..run.sh';
  expect(await text('write_file', { path, content: 'one\ntwo\n' })).toContain('Created');
  chmodSync(join(folder, path), 0o755);
  await Promise.all([
    text('edit_file', { path, old_text: 'one', new_text: '$& $1' }),
    text('edit_file', { path, old_text: 'two\n', new_text: '' }),
  ]);
  expect(await text('read_file', { path })).toBe('$& $1\n');
  expect(statSync(join(folder, path)).mode & 0o777).toBe(0o755);
});

test('refuses an edit that matches nothing or several places', async () => {
  const { text } = await bundledManager([DEVELOPER]);
  await text('write_file', { path: 'a', content: 'x\ny\nx\n' });
  const edit = { path: 'a', old_text: 'x', new_text: 'z' };
  expect(await text('edit_file', edit)).toMatch(/^error: .*lines 1 and 3/);
  expect(await text('edit_file', { ...edit, old_text: 'q' })).toMatch(/^error: .*not in a/);
  expect(await text('edit_file', { ...edit, replace_all: true })).toContain('2 occurrences');
  expect(await text('read_file', { path: 'a' })).toBe('z\ny\nz\n');
});

test.each<[string, (text: string) => Buffer]>([
  ['CRLF and a BOM', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['half a surrogate pair', (text) => Buffer.from(`\uFEFF${text}\uD83D`, 'utf16le')],
  ['the bytes of any code page', (text) => Buffer.from(`${text}\x80\x81\x9d\xff`, 'latin1')],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('an edit keeps %s', async (_, save) => {
  const { text, folder } = await bundledManager([DEVELOPER]);
  writeFileSync(join(folder, 'a'), save('é\nb\nc\n'));
  await text('edit_file', { path: 'a', old_text: 'é\nb', new_text: 'è\nd' });
  await text('edit_file', { path: 'a', old_text: 'c', new_text: 'e\nf' });
  expect(readFileSync(join(folder, 'a'))).toEqual(save('è\nd\ne\nf\n'));
});

test('reads a long file in parts, an image as an image, and no binary', async () => {
  const { manager, text, folder } = await bundledManager([DEVELOPER]);
  writeFileSync(join(folder, 'long'), Array.from({ length: 3000 }, (_, n) => n + 1).join('\n'));
  writeFileSync(join(folder, 'wide'), 'x'.repeat(1_000_000));
  for (const name of ['a.png', 'a.bin']) writeFileSync(join(folder, name), Buffer.from([1, 0, 2]));
  expect(await text('read_file', { path: 'long' })).toMatch(/\n2000\n\[.*offset 2001/);
  expect(await text('read_file', { path: 'long', offset: 2999 })).toBe('2999\n3000');
  expect(await text('read_file', { path: 'long', offset: 3001 })).toMatch(/^error: .*3000 lines/);
  expect((await text('read_file', { path: 'wide' })).length).toBeLessThan(101_000);
  expect(await text('read_file', { path: 'a.bin' })).toMatch(/^error: .*binary/);
  expect((await manager.callTool('read_file', { path: 'a.png' })).content).toEqual([
    { type: 'image', mimeType: 'image/png', data: 'AQAC' },
  ]);
});

test('the file tools stay inside the working directory, through links too', async () => {
  const parent = scratchFolder();
  const [inside, outside] = [join(parent, 'work'), join(parent, 'work-other')];
  for (const folder of [inside, outside]) mkdirSync(folder);
  writeFileSync(join(outside, 'private'), 'kept');
  symlinkSync(outside, join(inside, 'folder'));
  symlinkSync(join(outside, 'private'), join(inside, 'file'));
  symlinkSync('../work-other/new', join(inside, 'dangling'));
  symlinkSync('folder/../new', join(inside, 'twice'));
  const { manager, text } = await bundledManager([DEVELOPER], { workingDirectory: inside });
  const args = { content: 'x', old_text: 'kept', new_text: 'x' };
  for (const path of [
    '../work-other/private',
    outside,
    'folder/a/b',
    'file',
    'dangling',
    'twice',
    '..',
  ]) {
    for (const tool of ['read_file', 'write_file', 'edit_file', 'tree']) {
      expect(await text(tool, { ...args, path })).toMatch(
        /^error: .*outside the working directory/,
      );
    }
  }
  expect(await text('tree')).not.toMatch(/^ +private/m);
  expect(readdirSync(outside)).toEqual(['private']);

  await manager.addExtension({ ...DEVELOPER, envs: { DEVELOPER_ALLOWED_PATHS: outside } });
  expect(await text('read_file', { path: 'file' })).toBe('kept');
});

test('tree heeds depth and .gitignore, and cuts the deepest entries first', async () => {
  const { text, folder } = await bundledManager([DEVELOPER]);
  const files = { '.gitignore': '*.log\nout/\n', 'a.log': '', 'out/x': '', 'src/lib/y': '', z: '' };
  for (const [path, content] of Object.entries(files)) await text('write_file', { path, content });
  expect(await text('tree', { depth: 2 })).toBe('.gitignore\nout/ (ignored)\nsrc/\n  lib/\nz\n');
  for (let n = 0; n < 1000; n++) writeFileSync(join(folder, 'src', `f${n}`), '');
  expect(await text('tree')).toMatch(/\nz\n\[Cut at 1000 entries/);
});
