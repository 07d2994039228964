import { readFile } from 'node:fs/promises';
import { isJsonObject } from '@toolyard/core';
import { ifMissing, updateFile } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import { z } from 'zod';

const VERSION = 1;

const memorySchema = z.looseObject({
  category: z.string(),
  data: z.string(),
  tags: z.array(z.string()).default([]),
});
const fileSchema = z.looseObject({ version: z.literal(VERSION), memories: z.array(memorySchema) });

export type Memory = z.infer<typeof memorySchema>;

/** The memories of one project, or the global ones, oldest first. */
export class MemoryFile {
  #changes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    /** Written into the file, so that people can tell which project it belongs to. */
    private readonly project?: string,
  ) {}

  async read(): Promise<Memory[]> {
    return this.#contentOf(await readFile(this.path).catch(ifMissing)).memories;
  }

  /**
   * Changes the memories atomically, also between processes. Throwing changes nothing, and `change`
   * may run more than once.
   */
  update(change: (memories: Memory[]) => Memory[]): Promise<void> {
    const work = () =>
      updateFile(this.path, (bytes) => {
        const content = this.#contentOf(bytes);
        const text = JSON.stringify({ ...content, memories: change(content.memories) }, null, 2);
        return `${text}\n`;
      });
    // Waiting in line here keeps this process's changes in order, and off the lock's polling.
    const done = this.#changes.then(work, work);
    this.#changes = done;
    return done;
  }

  #contentOf(bytes: Uint8Array | undefined): z.infer<typeof fileSchema> {
    if (!bytes) return { version: VERSION, project: this.project, memories: [] };
    const content = this.#parse(bytes);
    if (isJsonObject(content) && typeof content.version === 'number' && content.version > VERSION) {
      throw new Error(
        `${this.path} is of version ${content.version}, from a later Toolyard. Upgrade Toolyard.`,
      );
    }
    const parsed = fileSchema.safeParse(content);
    if (parsed.success) return parsed.data;
    throw this.#damaged(`"${parsed.error.issues[0]?.path.join('.')}" is wrong`);
  }

  #parse(bytes: Uint8Array): unknown {
    try {
      return JSON.parse(decodeText(bytes, { fatal: true }).text);
    } catch {
      throw this.#damaged('it is not JSON in UTF-8 or UTF-16');
    }
  }

  #damaged(reason: string): Error {
    return new Error(
      `${this.path} cannot be read: ${reason}. Fix the file or move it away; it is unchanged.`,
    );
  }
}
