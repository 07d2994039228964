import { readdir, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { extensionKey } from '@toolyard/core';
import { hasCode, ifMissing, toolyardHome } from '@toolyard/sdk/node';
import { configName, digestOf } from '../cli/config-name.js';

const ALL_BYTES = 64 * 2 ** 20;
const ALL_FILES = 1000;
const FILE_NAME = /^([\w-]+)\.(\d{1,15})\.jsonl$/;

/**
 * One file of a log. A full file is followed by the next number and never renamed, so processes
 * that share a log need no lock.
 */
export interface LogFile {
  path: string;
  log: string;
  number: number;
}

export function logsAreOff(): boolean {
  return process.env.TOOLYARD_LOGS === 'off';
}

export function logFolder(config: string): string {
  return join(toolyardHome(), 'logs', configName(config));
}

/** Each extension has its own log, so that none can push out another's lines. */
export function logName(extension: string | undefined): string {
  if (extension === undefined) return 'toolyard';
  const key = extensionKey(extension);
  return `${key.replace(/\W/g, '_').slice(0, 32)}-${digestOf(key)}`;
}

export function logFile(folder: string, log: string, number: number): LogFile {
  return { path: join(folder, `${log}.${number}.jsonl`), log, number };
}

/** The files of one log or of all, each log's oldest first. */
export async function logFiles(folder: string, only?: string): Promise<LogFile[]> {
  const names = (await readdir(folder).catch(ifMissing)) ?? [];
  return names
    .flatMap((name) => {
      const [, log, number] = FILE_NAME.exec(name) ?? [];
      return log && (only ?? log) === log ? logFile(folder, log, Number(number)) : [];
    })
    .sort((one, other) => one.number - other.number);
}

/** Keeps the logs of all configs under `root` within bounds, by removing the files written longest ago. */
export async function sweepLogs(root: string, bytes = ALL_BYTES, count = ALL_FILES): Promise<void> {
  const folders = await readdir(root);
  const files = await Promise.all(folders.map((name) => logFiles(join(root, name))));
  const measured = await Promise.all(
    files.flat().map(async ({ path }) => {
      const facts = await stat(path).catch(ifMissing);
      return facts ? [{ path, size: facts.size, writtenAt: facts.mtimeMs }] : [];
    }),
  );
  const newestFirst = measured.flat().sort((one, other) => other.writtenAt - one.writtenAt);
  let total = 0;
  for (const [index, { path, size }] of newestFirst.entries()) {
    total += size;
    if (total <= bytes && index < count) continue;
    await rm(path, { force: true });
    await rmdir(dirname(path)).catch((error) => {
      if (!hasCode(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) throw error;
    });
  }
}
