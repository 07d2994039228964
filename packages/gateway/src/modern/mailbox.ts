import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { isJsonObject, type Store, ToolyardError } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import * as z from 'zod';

const KEEP_MS = 15_000;
const stored = z.object({
  version: z.literal(1),
  nonce: z.string(),
  tag: z.string(),
  sealed: z.string(),
});

type Slot = 'alive' | 'answers' | 'reply';

/**
 * Where two replicas leave messages about one held call. Answers and results are a user's data, so
 * they are sealed with a key made from the ticket, which the store never sees.
 */
export class Mailbox {
  readonly #store: Store;
  readonly #prefix: string;
  readonly #key: Buffer;

  constructor(store: Store, ticket: string) {
    const derive = (purpose: string) => createHmac('sha256', ticket).update(purpose).digest();
    this.#store = store;
    this.#prefix = `gateway/held/${derive('name').toString('hex')}/`;
    this.#key = derive('key');
  }

  async put(slot: Slot, value: unknown): Promise<void> {
    await this.#store.set(this.#prefix + slot, this.#seal(value), { ttlMs: KEEP_MS });
  }

  /** Resolves with false, and puts nothing, if the slot is taken. */
  async putFirst(slot: Slot, value: unknown): Promise<boolean> {
    const own = this.#seal(value);
    const kept = await this.#store.update(this.#prefix + slot, (current) => current ?? own, {
      ttlMs: KEEP_MS,
    });
    return isJsonObject(kept) && kept.nonce === own.nonce;
  }

  async read(slot: Slot): Promise<unknown> {
    const value = await this.#store.get(this.#prefix + slot);
    if (value === undefined) return undefined;
    const { data } = stored.safeParse(value);
    if (!data) {
      throw new ToolyardError(
        'PROTOCOL',
        'Another replica wrote about this call in a form that this one cannot read. Run the same version on all.',
      );
    }
    const decipher = createDecipheriv('aes-256-gcm', this.#key, Buffer.from(data.nonce, 'base64'), {
      authTagLength: 16,
    });
    decipher.setAuthTag(Buffer.from(data.tag, 'base64'));
    return parseJson(
      Buffer.concat([decipher.update(data.sealed, 'base64'), decipher.final()]).toString(),
    );
  }

  remove(slot: Slot): Promise<void> {
    return this.#store.delete(this.#prefix + slot);
  }

  #seal(value: unknown): z.output<typeof stored> {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce);
    const sealed = Buffer.concat([cipher.update(stringifyJson(value)), cipher.final()]).toString(
      'base64',
    );
    return {
      version: 1,
      nonce: nonce.toString('base64'),
      tag: cipher.getAuthTag().toString('base64'),
      sealed,
    };
  }
}
