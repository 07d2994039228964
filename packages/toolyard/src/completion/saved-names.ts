import { join } from 'node:path';
import { cacheStore } from '@toolyard/core';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import * as z from 'zod';
import { configName } from '../cli/config-name.js';

const DAY_MS = 24 * 3600 * 1000;
const KEEP_MS = 30 * DAY_MS;

const named = { name: z.string(), description: z.string() };
const parameter = z.object({ ...named, values: z.array(z.string()) });
const tool = z.object({ ...named, parameters: z.array(parameter) });
const extension = z.object({ name: z.string(), inConfig: z.boolean(), tools: z.array(tool) });
const savedNames = z.object({
  version: z.literal(1),
  savedAt: z.number(),
  extensions: z.array(extension),
});

export type ToolNames = z.infer<typeof tool>;
/** `inConfig` is false for one that no entry of the config names, such as a plugin. */
export type ExtensionNames = z.infer<typeof extension>;

/**
 * The names in the lists that a config's extensions last gave. The manager's own saved lists do not
 * serve here: each is kept for one working directory and kind of client, and perhaps in Redis.
 */
export class SavedNames {
  readonly #store = cacheStore(fileStore(join(toolyardHome(), 'completion')));
  readonly #key: string;

  constructor(config: string) {
    this.#key = configName(config);
  }

  async read(): Promise<ExtensionNames[]> {
    return (await this.#stored())?.extensions ?? [];
  }

  /** Writes only if something has changed, or to keep the names from expiring. */
  async update(change: (known: ExtensionNames[]) => ExtensionNames[]): Promise<void> {
    const { extensions: known = [], savedAt = 0 } = (await this.#stored()) ?? {};
    const extensions = change(known);
    const isSame = JSON.stringify(extensions) === JSON.stringify(known);
    if (isSame && Date.now() - savedAt < DAY_MS) return;
    const value = { version: 1, savedAt: Date.now(), extensions };
    await this.#store.set(this.#key, value, { ttlMs: KEEP_MS });
  }

  async #stored() {
    return savedNames.safeParse(await this.#store.get(this.#key)).data;
  }
}
