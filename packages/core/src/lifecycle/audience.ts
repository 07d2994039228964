import type { Route, Table } from '../catalog/catalog.js';
import type { Caller, ListOptions, Owner } from '../contract/index.js';
import type { Conversation } from '../conversation.js';
import { extensionKey } from '../naming/public-name.js';
import { copyCaller, ownerFor, ownerKey } from '../owners.js';
import { noSuchExtension } from './errors.js';
import type { Instance } from './instance.js';
import type { OwnedInstance } from './owned-instance.js';
import type { Pool } from './pool.js';
import type { Registry } from './registry.js';

const NONE: readonly Instance[] = [];

/**
 * The extensions as one request meets them: the shared instances, and its caller's own of those
 * with `per`. Calls, reads and lists find instances only here, so none can reach another caller's.
 */
export class Audience {
  readonly caller: Caller | undefined;
  readonly session: string | undefined;
  readonly conversation: Conversation | undefined;
  #keys: Partial<Record<Owner['per'], string>> | undefined;

  constructor(
    readonly registry: Registry,
    { caller, session }: ListOptions,
    conversation?: Conversation,
  ) {
    this.caller = caller && copyCaller(caller);
    this.session = session;
    this.conversation = conversation ?? registry.conversations.find(this);
  }

  get table(): Table {
    const { catalog, pools } = this.registry;
    if (pools.length === 0) return catalog.table(NONE);
    return catalog.table(pools.flatMap((pool) => this.existing(pool)?.instance ?? []));
  }

  /** Whether `allListed` has anything to wait for. */
  get listsPending(): boolean {
    return this.registry.pools.length > 0 || this.registry.readiness.listsPending;
  }

  allListed(): Promise<void> {
    return this.registry.readiness.allListed(() => this.instances());
  }

  /** False for an extension that its scope leaves out. */
  has(key: string): boolean {
    return this.conversation?.extensions?.has(key) ?? true;
  }

  /** The same for a tool. A hidden one is reached only by a redirect, and stands for one that it has. */
  reaches({ target, hidden }: Route): boolean {
    return typeof target !== 'string' || hidden || this.has(target);
  }

  /** The instance that serves an extension's key. Routes hold keys, and calls are resolved here. */
  instance(key: string): Instance | undefined {
    const supervisor = this.registry.supervisors.get(key);
    return supervisor?.pool ? this.own(supervisor.pool)?.instance : supervisor?.instance;
  }

  /** The same for looking on: it makes no instance, and gives the template in place of one. */
  peek(key: string): Instance | undefined {
    const { pool, instance } = this.registry.supervisors.get(key) ?? {};
    return (pool && this.existing(pool)?.instance) || instance;
  }

  instances(): Instance[] {
    const keys = [...this.registry.supervisors.keys()];
    return keys.flatMap((key) => (this.has(key) && this.instance(key)) || []);
  }

  /** The instance of the extension of this name. Only the host hears why an entry was refused. */
  named(name: string): Instance {
    const key = extensionKey(name);
    const instance = this.has(key) ? this.instance(key) : undefined;
    if (instance) return instance;
    const refusal = !this.caller && this.registry.refusal((refused) => refused === name);
    throw refusal || noSuchExtension(name, this.caller ? [] : this.instances());
  }

  /** Its instance in a pool, if it has one yet. */
  existing(pool: Pool): OwnedInstance | undefined {
    this.#keys ??= {};
    const key = this.#keys[pool.per] ?? ownerKey(ownerFor(pool.per, this));
    this.#keys[pool.per] = key;
    return pool.find(key);
  }

  /** The same, made if need be. What was under way when its scope closed gets none. */
  own(pool: Pool): OwnedInstance | undefined {
    const { conversations } = this.registry;
    const isSessions = pool.per === 'session';
    if (isSessions && this.conversation?.scopes === 0) return undefined;
    const owned =
      this.existing(pool) ??
      pool.create(this, (isSessions && conversations.find(this)?.services) || {});
    owned.caller = this.caller;
    owned.askedAt = performance.now();
    return owned;
  }
}
