import { isDeepStrictEqual } from 'node:util';
import type { Store } from '@toolyard/core';
import * as z from 'zod';
import { FORMAT_VERSION, refuseLaterVersion, unreadable } from './errors.js';
import type { OperatorKey } from './operator-keys.js';
import { keyId, type Sealed, seal, sealedSchema, unseal } from './sealed.js';

const ENTRY = 'secrets/keys';

/**
 * One slot for each key that has been the first of a list, oldest first, and sealed under that key.
 * A slot holds the key that hides the names, so that a rotation moves no entry and no lock, and the
 * keys that its own replaced, so that those can leave the list although a `Store` cannot be walked
 * to encrypt everything anew. No slot holds a later key, so an old key opens nothing newer.
 */
const recordSchema = z.object({ version: z.literal(FORMAT_VERSION), slots: z.array(sealedSchema) });
const slotSchema = z.object({ naming: z.base64(), replaced: z.array(z.base64()) });

type Keys = readonly [OperatorKey, ...OperatorKey[]];

/** The keys that a process can use. */
export interface OpenKeys {
  readonly naming: Buffer;
  /** By their ids. */
  readonly reading: ReadonlyMap<string, Buffer>;
}

/** Opens a store's record of keys, and notes a rotation in it. */
export class KeyRecord {
  #last: { record: unknown; keys: OpenKeys } | undefined;

  constructor(
    private readonly store: Store,
    private readonly keys: Keys,
  ) {}

  /**
   * Reads the record each time, since the store may have been emptied or restored. One that is gone
   * is put back, since a new one would hide the names otherwise and forget the order of the keys. Only
   * an operation that `writes` makes the first, so that a look with a mistyped key does no harm.
   */
  async open({ writes }: { writes: boolean }): Promise<OpenKeys> {
    const last = this.#last;
    let record = await this.store.get(ENTRY);
    if (last && isDeepStrictEqual(record, last.record)) return last.keys;
    const { keys, changed } = openRecord(record, this.keys);
    if (record === undefined && !last && !writes) return keys;
    if (changed) {
      record = await this.store.update(
        ENTRY,
        (current = last?.record) => openRecord(current, this.keys).changed ?? current,
      );
    }
    this.#last = { record, keys: openRecord(record, this.keys).keys };
    return this.#last.keys;
  }
}

/** `changed` is the record as it should be, if the first key's slot is missing or incomplete. */
function openRecord(stored: unknown, keys: Keys): { keys: OpenKeys; changed?: object } {
  const slots = slotsOf(stored);
  const [first] = keys;
  const reading = new Map(keys.map(({ sealing }) => [keyId(sealing), sealing]));
  const found = slots.findIndex(({ key }) => key === keyId(first.sealing));
  const own = found < 0 ? slots.length : found;
  let naming = slots.length === 0 ? first.naming : undefined;
  const replaced: string[] = [];
  const inherited = new Set<string>();
  let isComplete = found >= 0;

  for (const [index, slot] of [...slots.entries()].reverse()) {
    const key = reading.get(slot.key);
    if (!key) continue;
    const content = slotSchema.safeParse(unseal(key, ENTRY, slot)).data;
    if (!content) throw damaged();
    naming = Buffer.from(content.naming, 'base64');
    if (index === own) replaced.push(...content.replaced);
    if (index < own && !inherited.has(slot.key)) {
      replaced.push(key.toString('base64'));
      isComplete = false;
    }
    for (const earlier of content.replaced.map((text) => Buffer.from(text, 'base64'))) {
      reading.set(keyId(earlier), earlier);
      if (index <= own) inherited.add(keyId(earlier));
    }
  }

  if (!naming) {
    throw unreadable(
      `The secret key is not the one that the store's secrets were encrypted with. Give that key, or list it after the new one. If it is lost, stop all replicas and delete the store's entry ${ENTRY}, and every secret and login with it.`,
    );
  }
  if (isComplete) return { keys: { naming, reading } };
  const slot = seal(first.sealing, ENTRY, { naming: naming.toString('base64'), replaced });
  const changed = { version: FORMAT_VERSION, slots: slots.toSpliced(own, 1, slot) };
  return { keys: { naming, reading }, changed };
}

function slotsOf(stored: unknown): Sealed[] {
  if (stored === undefined) return [];
  refuseLaterVersion(stored, ENTRY);
  const slots = recordSchema.safeParse(stored).data?.slots;
  if (!slots?.length) throw damaged();
  return slots;
}

function damaged(): Error {
  return unreadable(
    `The store's entry ${ENTRY} is damaged. Restore it from a backup, or delete it, which may lose every secret and login.`,
  );
}
