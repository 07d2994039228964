import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type ExpiryOptions, type Store, ToolyardError } from '@toolyard/core';
import { tolerate } from '../error-code.js';
import { keyName } from './key-name.js';
import { lockQueue } from './lock-queue.js';
import { damaged, FORMAT_VERSION, readVersioned } from './versioned-file.js';
import { writeFileAtomic } from './write-file-atomic.js';

const SWEEP_EVERY_MS = 3_600_000;

/** A store with one private JSON file for each key in `folder`, which processes can share. */
export function fileStore(folder: string): Store {
  const root = resolve(folder);
  const locked = lockQueue();
  const pathOf = (key: string) => join(root, `${keyName(key)}.json`);

  async function update<Value>(
    key: string,
    change: (current: unknown) => Value,
    { ttlMs }: ExpiryOptions = {},
  ): Promise<Value> {
    const path = pathOf(key);
    const stored = await locked(path, async () => {
      const value = change(await readValue(path));
      if (value === undefined) {
        await rm(path, { force: true });
      } else {
        const expiresAt = ttlMs === undefined ? undefined : Date.now() + ttlMs;
        const text = JSON.stringify({ version: FORMAT_VERSION, key, expiresAt, value });
        await writeFileAtomic(path, text, { mode: 0o600 });
      }
      return value;
    });
    if (ttlMs !== undefined) await sweepIfDue();
    return stored;
  }

  /** Removes expired entries, whose keys may never be used again. */
  async function sweepIfDue(): Promise<void> {
    const stamp = join(root, 'swept');
    const last = await stat(stamp).catch(tolerate('ENOENT'));
    if (last && Date.now() - last.mtimeMs < SWEEP_EVERY_MS) return;
    await writeFile(stamp, '');
    for (const name of await readdir(root)) {
      const path = join(root, name);
      if (!/^[\da-f]{40}\.json$/.test(name) || !(await hasExpired(path))) continue;
      await locked(path, async () => {
        if (await hasExpired(path)) await rm(path, { force: true });
      });
    }
  }

  return {
    get: (key) => readValue(pathOf(key)),
    set: async (key, value, options) => void (await update(key, () => value, options)),
    delete: (key) => update(key, () => undefined),
    update,
  };
}

async function readValue(path: string): Promise<unknown> {
  const entry = await readVersioned(path);
  if (entry === undefined) return undefined;
  if (!('value' in entry)) throw damaged(path, 'it has no `value`');
  const expired = typeof entry.expiresAt === 'number' && entry.expiresAt <= Date.now();
  return expired ? undefined : entry.value;
}

async function hasExpired(path: string): Promise<boolean> {
  try {
    return (await readValue(path)) === undefined;
  } catch (error) {
    // A file that cannot be understood stays, and is reported when its own key is used.
    if (error instanceof ToolyardError) return false;
    throw error;
  }
}
