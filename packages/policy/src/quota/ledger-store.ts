import { type Attachment, memoryStore, messageOf, type Store, ToolyardError } from '@toolyard/core';
import { inTime, readStored } from '../stored-value.js';
import {
  type Claim,
  type Grant,
  type Inherited,
  LEASE_MS,
  ledgerSchema,
  settle,
} from './ledger.js';
import { type Limit, stillCounts } from './limits.js';
import type { Rule } from './quota-rule.js';

const PROBE_AFTER_MS = 1000;

/** Settles claims in the manager's store, and decides what happens while that fails. */
export class LedgerStore {
  attachment: Attachment | undefined;
  readonly #local = memoryStore();
  /** Ledgers that could not be used, so that one damaged value spoils no other. */
  readonly #unreadable = new Set<string>();
  #outage: { cause: unknown; probeAt: number } | undefined;

  /** `peek` reads first and writes only if something changes. Rejects if the rule says to refuse. */
  async claim(limit: Limit, name: string, claim: Claim, peek: boolean): Promise<Grant> {
    const { rule } = limit;
    const key = limit.prefix + name;
    const earlier = limit.predecessors.filter((it) => stillCounts(it, rule));
    let cause = this.#outage?.cause;
    if (this.#outage && Date.now() >= this.#outage.probeAt) this.#probe(key);
    if (!this.#outage) {
      let read = false;
      try {
        const store = this.attachment?.store ?? this.#local;
        const inherited = earlier.length > 0 ? await inTime(readAll(store, earlier, name)) : [];
        const parse = (value: unknown) => {
          read = true;
          const ledger = readStored(ledgerSchema, key, value);
          read = false;
          return settle(ledger, claim, rule, Date.now(), inherited);
        };
        return await inTime(exchange(store, key, rule, peek, parse));
      } catch (error) {
        cause = error;
        if (read || (error instanceof ToolyardError && error.details?.damaged))
          this.#reportUnreadable(key, error);
        else this.#reportOutage(error);
      }
    }
    if (rule.onStoreError === 'refuse') throw cause;
    return exchange(this.#local, key, rule, peek, (value) =>
      settle(readStored(ledgerSchema, key, value), claim, rule, Date.now()),
    );
  }

  /** No call waits for a store that is down: it is tried on the side. */
  #probe(key: string): void {
    if (!this.#outage || !this.attachment) return;
    this.#outage.probeAt = Infinity;
    inTime(this.attachment.store.update(`${key}:probe`, () => undefined)).then(
      () => {
        this.#outage = undefined;
      },
      (cause) => {
        this.#outage = { cause, probeAt: Date.now() + PROBE_AFTER_MS };
      },
    );
  }

  #reportOutage(cause: unknown): void {
    if (this.#outage) return;
    this.#outage = { cause, probeAt: Date.now() + PROBE_AFTER_MS };
    this.attachment?.warn(`Quotas are not shared until the store is back. ${messageOf(cause)}`);
  }

  #reportUnreadable(key: string, cause: unknown): void {
    if (this.#unreadable.has(key) || this.#unreadable.size >= 100) return;
    this.#unreadable.add(key);
    this.attachment?.warn(`A quota is not shared. ${messageOf(cause)}`);
  }
}

/** A ledger that is damaged has been reported by its own limit, and must not spoil the next one. */
async function readAll(store: Store, limits: readonly Limit[], name: string): Promise<Inherited[]> {
  const read = limits.map(async ({ prefix, rule }) => {
    const ledger = ledgerSchema.safeParse(await store.get(prefix + name)).data;
    return ledger ? [{ ledger, rate: rule.rate }] : [];
  });
  return (await Promise.all(read)).flat();
}

async function exchange(
  store: Store,
  key: string,
  rule: Rule,
  peek: boolean,
  decide: (stored: unknown) => Grant,
): Promise<Grant> {
  let grant = peek ? decide(await store.get(key)) : undefined;
  if (grant && !grant.changed) return grant;
  const ttlMs = Math.ceil(Math.max(rule.rate === undefined ? 0 : rule.windowMs, LEASE_MS));
  const change = (stored: unknown) => {
    grant = decide(stored);
    const empty = rule.rate === undefined && Object.keys(grant.ledger.holders).length === 0;
    return empty ? undefined : grant.ledger;
  };
  await store.update(key, change, { ttlMs });
  if (!grant) throw new Error('The store resolved an update without running its change.');
  return grant;
}
