import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writeLock } from '../../test/locked-host.js';
import notes from '../../test/stored/install-notes-1.json' with { type: 'json' };
import { readCopyRecord } from '../copies/copy-record.js';
import type { NpmTree } from '../file/format.js';
import { installName, namesIn, readInstall } from './install-record.js';
import { Installs } from './installs.js';
import { pruneInstalls } from './prune.js';
import { savedByOtherVersion } from './saved-files.js';
import { isRunning, notedLocks, noteLock } from './usage.js';

const SAMPLE = new URL('../../test/stored/install-1.json', import.meta.url);

function treeOf(version: string): NpmTree {
  const packages = { 'node_modules/server': { version, integrity: 'sha512-AA==' } };
  return { ecosystem: 'npm', requested: ['server'], packages };
}

function home() {
  const folder = scratchFolder();
  const root = join(folder, 'packages');
  const [mine, theirs] = [join(folder, 'mine.lock'), join(folder, 'theirs.lock')];
  function install(version: string, lock: string, variant = '') {
    const name = installName(root, treeOf(version), variant);
    const server = join(root, name, '3f9a61c2', 'node_modules', 'server');
    mkdirSync(server, { recursive: true });
    writeFileSync(join(server, 'package.json'), '{}');
    copyFileSync(SAMPLE, join(root, name, 'install.json'));
    noteLock(join(root, name), lock);
    return name;
  }
  async function prune(dryRun = false) {
    const all = await pruneInstalls({ folder: root, locks: [mine], dryRun });
    return all.filter(({ removed }) => removed).map(({ folder }) => basename(folder));
  }
  return { root, mine, theirs, install, prune };
}

test('the record of version 1 opens', () => {
  const { root, mine, install } = home();
  expect(readInstall(root, install('1.0.0', mine))).toMatchObject({
    code: expect.stringMatching(/3f9a61c2$/),
    env: { npm_config_npm_version: '11.19.1' },
  });
});

test('the notes of version 1 say which lock uses an install, and that it is running', () => {
  const root = scratchFolder();
  for (const [path, text] of Object.entries(notes)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const name = 'server-0a1b2c3d-4e5f6a7b';
  expect(notedLocks(join(root, name))).toMatchObject([{ path: '/home/ada/project/toolyard.lock' }]);
  expect(isRunning(root, name)).toBe(true);
});

test("a copy's record of version 1 opens", () => {
  const folder = scratchFolder();
  copyFileSync(new URL('copy-1.json', SAMPLE), join(folder, 'copy.json'));
  expect(readCopyRecord(folder)).toMatchObject({
    extension: 'memory',
    marks: { node_modules: 'folder' },
  });
});

test('an install goes only when no lock that has used any has its tree, and stays if one cannot be read', async () => {
  const { root, mine, theirs, install, prune } = home();
  const [old, shared] = [install('1.0.0', mine), install('2.0.0', mine)];
  const [current, others] = [install('3.0.0', theirs), install('4.0.0', theirs)];
  writeLock(mine, treeOf('3.0.0'));
  writeLock(theirs, treeOf('2.0.0'), { ...treeOf('4.0.0'), options: ['--before=2030'] });
  mkdirSync(join(root, 'not-an-install'));
  expect(await prune(true)).toEqual([old]);
  expect(existsSync(join(root, old))).toBe(true);
  expect(await prune()).toEqual([old]);
  writeLock(mine, treeOf('3.0.0'), { ...treeOf('2.0.0'), options: ['--before=2030'] });
  writeFileSync(theirs, '<<<<<<< ours');
  expect(await prune()).toEqual([]);
  rmSync(theirs);
  expect(await prune()).toEqual([others]);
  expect(namesIn(root).sort()).toEqual(['not-an-install', shared, current].sort());
});

test('one in which its server has saved data stays until that is gone, but not for a cache', async () => {
  const { root, mine, install, prune } = home();
  const name = install('1.0.0', mine);
  const server = join(root, name, '3f9a61c2', 'node_modules', 'server');
  const later = new Date(Date.now() + 60_000);
  mkdirSync(join(server, '__pycache__'));
  for (const file of ['memory.jsonl', '__pycache__/main.pyc']) {
    writeFileSync(join(server, file), '{}');
    utimesSync(join(server, file), later, later);
  }
  expect(await pruneInstalls({ folder: root })).toMatchObject([
    { removed: false, reason: expect.stringContaining(join(server, 'memory.jsonl')) },
  ]);
  const next = installName(root, treeOf('2.0.0'), '');
  expect(savedByOtherVersion(root, next, mine)).toBe(join(server, 'memory.jsonl'));
  expect(savedByOtherVersion(root, next, 'another.lock')).toBeUndefined();
  rmSync(join(server, 'memory.jsonl'));
  expect(await prune()).toEqual([name]);
});

test('one that is running stays, but not for a host that was killed', async () => {
  const { root, mine, install, prune } = home();
  const name = install('1.0.0', mine);
  const connection = new AbortController();
  const context = { extension: 's', workingDirectory: '.', signal: connection.signal, log() {} };
  new Installs(root).use(name, context);
  const { pid } = spawnSync('true');
  writeFileSync(join(root, '.running', `${name}@${pid}@${encodeURIComponent(hostname())}@id`), '');
  expect(await prune(true)).toEqual([]);
  connection.abort();
  expect(await prune()).toEqual([name]);
  expect(namesIn(join(root, '.running'))).toEqual([]);
});

test('of a tree in use, what is broken or long replaced goes, and what a newer release made stays', async () => {
  const { root, mine, install, prune } = home();
  writeLock(mine, treeOf('1.0.0'));
  const [, unfinished = '', replaced = '', newer = ''] = ['a', 'b', 'c', 'd'].map((variant) =>
    install('1.0.0', mine, variant),
  );
  rmSync(join(root, unfinished, 'install.json'));
  const notes = join(root, replaced, 'locks');
  for (const note of namesIn(notes)) utimesSync(join(notes, note), 1, 1);
  writeFileSync(join(root, newer, 'install.json'), '{"version":2}');
  expect((await prune()).sort()).toEqual([unfinished, replaced].sort());
});
