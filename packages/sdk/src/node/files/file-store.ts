import { join, resolve } from 'node:path';
import { type ExpiryOptions, type JsonObject, type Store, ToolyardError } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { keyName } from './key-name.js';
import { Sweeper } from './sweep.js';
import { commitChange } from './update-file.js';
import { damaged, FORMAT_VERSION, parseVersioned, readVersioned } from './versioned-file.js';
import { writeQueue } from './write-queue.js';

/** A store with one private JSON file for each key in `folder`, which processes can share. */
export function fileStore(folder: string): Store {
  const root = resolve(folder);
  const inTurn = writeQueue();
  const pathOf = (key: string) => join(root, `${keyName(key)}.json`);
  const read = async (path: string) => valueIn(await readVersioned(path), path);
  // The folder may be large, so its leftovers are the sweep's to find.
  const commit = (path: string, change: Parameters<typeof commitChange>[1]) =>
    inTurn(path, () => commitChange(path, change, false));

  // The keys of expired entries may never be used again.
  const sweeper = new Sweeper(root, async (path) => {
    if ((await read(path)) !== undefined) return;
    await commit(path, (bytes) =>
      valueIn(parseVersioned(bytes, path), path) === undefined ? undefined : bytes,
    );
  });

  async function update<Value>(
    key: string,
    change: (current: unknown) => Value,
    { ttlMs }: ExpiryOptions = {},
  ): Promise<Value> {
    const path = pathOf(key);
    let value!: Value;
    await commit(path, (bytes) => {
      value = change(valueIn(parseVersioned(bytes, path), path));
      if (value === undefined) return undefined;
      const expiresAt = ttlMs === undefined ? undefined : Date.now() + ttlMs;
      return stringifyJson({ version: FORMAT_VERSION, key, expiresAt, value });
    });
    await sweeper.afterWrite(ttlMs !== undefined);
    return value;
  }

  /** Unlike a write, this also removes a damaged entry. One of a later version stays. */
  async function remove(key: string): Promise<void> {
    const path = pathOf(key);
    await commit(path, (bytes) => {
      try {
        parseVersioned(bytes, path);
      } catch (error) {
        if (!(error instanceof ToolyardError && error.details?.damaged)) throw error;
      }
      return undefined;
    });
    await sweeper.afterWrite(false);
  }

  return {
    get: (key) => read(pathOf(key)),
    set: async (key, value, options) => void (await update(key, () => value, options)),
    delete: remove,
    update,
  };
}

function valueIn(entry: JsonObject | undefined, path: string): unknown {
  if (entry === undefined) return undefined;
  if (!('value' in entry)) throw damaged(path, 'it has no `value`');
  const expired = typeof entry.expiresAt === 'number' && entry.expiresAt <= Date.now();
  return expired ? undefined : entry.value;
}
