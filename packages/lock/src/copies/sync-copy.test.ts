import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { FOLDER } from './copy-entries.js';
import { removeFiles } from './prune-copies.js';
import { syncCopy } from './sync-copy.js';

test.runIf(process.platform === 'linux')(
  'nothing is moved through a link that was set aside, although the server goes on writing',
  async () => {
    const [copy, source, outside] = [scratchFolder(), scratchFolder(), scratchFolder()];
    mkdirSync(join(source, 'data'));
    writeFileSync(join(source, 'data', 'notes'), 'installed');
    mkdirSync(join(copy, 'files'));
    symlinkSync(outside, join(copy, 'files', 'data'));
    const entries = new Map([
      ['data', FOLDER],
      ['data/notes', undefined],
    ]);
    // Another process of the server saves its file as soon as the folder is back.
    entries[Symbol.iterator] = function* () {
      yield ['data', FOLDER];
      writeFileSync(join(copy, 'files', 'data', 'notes'), 'saved');
      yield ['data/notes', undefined];
      return undefined;
    };
    const before = { marks: {}, isSameInstall: true };
    const { setAside } = await syncCopy(copy, source, { entries, strays: [] }, before);
    expect(readdirSync(outside)).toEqual([]);
    expect(readFileSync(setAside[1] ?? '', 'utf8')).toBe('saved');
    expect(readFileSync(join(copy, 'files', 'data', 'notes'), 'utf8')).toBe('installed');
  },
);

test.runIf(process.platform === 'linux')(
  'pruning spares what a server saves as it stops, and what its links lead to',
  async () => {
    const [copy, source] = [scratchFolder(), scratchFolder()];
    writeFileSync(join(source, 'code'), '');
    const plan = { entries: new Map([['code', undefined]]), strays: [] };
    const { marks } = await syncCopy(copy, source, plan, { marks: {}, isSameInstall: false });
    symlinkSync(source, join(copy, 'files', '.cache'));
    writeFileSync(join(copy, 'files', 'notes'), '');
    expect(removeFiles(copy, marks)).toBe('it is being changed');
    expect(readdirSync(join(copy, 'files'))).toEqual(['notes']);
    expect(readdirSync(source)).toEqual(['code']);
  },
);
