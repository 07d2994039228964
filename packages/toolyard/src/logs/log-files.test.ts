import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { logFile, logName, sweepLogs } from './log-files.js';
import { LogQueue } from './log-queue.js';
import { LogReader } from './log-reader.js';
import { renderRecord } from './render-record.js';

const newFolder = () => join(scratchFolder(), 'logs', 'config');
const messages = async (reader: LogReader, most?: number) =>
  (await reader.read(most)).map(({ message }) => message);

async function write(folder: string, extension: string, lines: string[], onFailure = expect.fail) {
  const queue = new LogQueue(folder, onFailure);
  for (const message of lines) queue.add({ extension, kind: 'log', message }, new Date());
  await queue.close();
}

/** About 200 KiB, which is less than may wait. */
const batch = (name: string) => Array.from({ length: 100 }, (_, n) => `${name} ${n}`.padEnd(2000));

test('the stored sample opens, and is shown in local time', async () => {
  const folder = scratchFolder();
  const sample = new URL('../../test/stored/log-1.jsonl', import.meta.url);
  copyFileSync(sample, logFile(folder, logName('files'), 1).path);
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(logName('Files')).toBe('files-3d7db37d08f9140f');
  expect((await new LogReader(folder).read()).map(renderRecord).join('')).toBe(
    [
      '2026-03-02 18:30:00 files * starting',
      '2026-03-02 18:30:00 files | Cannot open /data',
      '2026-03-02 18:30:00 files * failed (START_FAILED): The process exited with code 1. The end of its stderr:',
      '2026-03-02 18:30:00 files | Cannot open /data',
      '2026-03-02 18:30:05 - * warning: The config was not applied.\n',
    ].join('\n'),
  );
});

test("an extension's text cannot steer the terminal or pass for another line", () => {
  const message = 'a\x1b[2J\x1b]0;title\x07\r\x9b1A\u202e\n2026-01-01 00:00:00 db * ready\u2028b';
  const time = '2026-03-02T09:30:00.000Z';
  const text = renderRecord({
    version: 1,
    time,
    pid: 1,
    extension: 'x',
    kind: 'log',
    level: 'info',
    logger: '\n*',
    message,
  });
  expect(text.split('\n').map((line) => line.slice(20))).toEqual([
    'x | info ',
    'x | *: a',
    'x | 2026-01-01 00:00:00 db * ready',
    'x | b',
    '',
  ]);
});

test('a follower gets each line once, from before the folder exists and across full files', async () => {
  const folder = newFolder();
  const reader = new LogReader(folder);
  expect(await messages(reader)).toEqual([]);
  for (let round = 0; round < 10; round++) {
    await write(folder, 'a', batch(`${round}`));
    expect(await messages(reader)).toEqual(batch(`${round}`));
  }
  expect(readdirSync(folder).sort()).toEqual([3, 4].map((n) => `${logName('a')}.${n}.jsonl`));
  expect(await messages(new LogReader(folder), 2)).toEqual(batch('9').slice(-2));
  expect(await messages(new LogReader(folder), 0)).toEqual([]);
});

test('a follower starts over in a file that was deleted and written anew', async () => {
  const folder = newFolder();
  const reader = new LogReader(folder);
  const queue = new LogQueue(folder, expect.fail);
  queue.add({ extension: 'a', kind: 'log', message: 'old' }, new Date(0));
  await queue.close();
  await reader.read();
  rmSync(folder, { recursive: true });
  await write(folder, 'a', ['new', 'newer']);
  expect(await messages(reader)).toEqual(['new', 'newer']);
});

test('writers that share a log lose and tear nothing, also when its file fills up', async () => {
  const folder = newFolder();
  await write(folder, 'a', batch('first'));
  const reader = new LogReader(folder);
  await reader.read();
  for (const names of [
    ['p', 'q', 'r'],
    ['s', 't', 'u'],
  ]) {
    await Promise.all(names.map((name) => write(folder, 'a', batch(name))));
    expect((await messages(reader)).sort()).toEqual(names.flatMap(batch).sort());
  }
  expect(reader.skipped).toBe(0);
});

test("a flood keeps its last lines and its changes of state, is counted, and spares another's log", async () => {
  const folder = newFolder();
  const queue = new LogQueue(folder, expect.fail);
  const now = new Date();
  queue.add({ extension: 'quiet', kind: 'log', message: 'hello' }, now);
  queue.add({ extension: 'loud', kind: 'state', message: 'ready' }, now);
  for (let n = 1; n <= 20_000; n++)
    queue.add({ extension: 'loud', kind: 'log', message: `${n}`.padStart(200) }, now);
  await queue.close();
  expect(await messages(new LogReader(folder, logName('quiet')))).toEqual(['hello']);
  const [notice = '', state, ...kept] = await messages(new LogReader(folder, logName('loud')));
  expect([state, kept.at(-1)?.trim()]).toEqual(['ready', '20000']);
  expect(notice).toMatch(`${20_000 - kept.length} lines were dropped`);
  expect(statSync(logFile(folder, logName('loud'), 1).path).size).toBeLessThan(257 * 1024);
});

test('half a line, or one of a later version, costs only itself', async () => {
  const folder = newFolder();
  await write(folder, 'a', ['one']);
  appendFileSync(logFile(folder, logName('a'), 1).path, '{"version":2}\nnull\n{"version":1,"ti');
  const reader = new LogReader(folder);
  expect(await messages(reader)).toEqual(['one']);
  await write(folder, 'a', ['two']);
  expect([await messages(reader), reader.skipped]).toEqual([['two'], 3]);
});

test.runIf(existsSync('/dev/full'))(
  'a full disk is reported, and the log goes on after it',
  async () => {
    const folder = newFolder();
    const { path } = logFile(folder, logName('a'), 1);
    mkdirSync(folder, { recursive: true });
    symlinkSync('/dev/full', path);
    const onFailure = vi.fn();
    const queue = new LogQueue(folder, onFailure);
    queue.add({ extension: 'a', kind: 'log', message: 'lost' }, new Date());
    await expect.poll(() => onFailure).toHaveBeenCalledWith(expect.stringContaining('ENOSPC'));
    rmSync(path);
    queue.add({ extension: 'a', kind: 'log', message: 'kept' }, new Date());
    await queue.close();
    expect(await messages(new LogReader(folder))).toEqual(['kept']);
  },
);

test('over all configs, the files written longest ago make room, and only logs are removed', async () => {
  const root = scratchFolder();
  writeFileSync(join(root, 'notes.txt'), 'mine');
  for (const [age, name] of ['new', 'middle', 'old'].entries()) {
    const { path } = logFile(join(root, name), 'a', 1);
    mkdirSync(join(root, name));
    writeFileSync(path, Buffer.alloc(30 * 2 ** 20));
    utimesSync(path, 1000 - age, 1000 - age);
  }
  await write(join(root, 'now'), 'a', ['hello']);
  expect(readdirSync(root).sort()).toEqual(['middle', 'new', 'notes.txt', 'now']);
  await sweepLogs(root, Number.POSITIVE_INFINITY, 2);
  expect(readdirSync(root).sort()).toEqual(['new', 'notes.txt', 'now']);
});
