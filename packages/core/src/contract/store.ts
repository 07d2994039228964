/** How long a stored value lives. */
export interface ExpiryOptions {
  /** Default: for good. */
  ttlMs?: number;
}

/** Keeps JSON values by key. Whoever stores a value gives it a `version` member. */
export interface Store {
  /**
   * Resolves with `undefined` when the key is absent or has expired. For an entry that is damaged,
   * it may reject with a `ToolyardError` whose `details.damaged` is true; `delete` then removes it.
   */
  get(key: string): Promise<unknown>;
  /** Replaces the value, and its expiry with it. */
  set(key: string, value: unknown, options?: ExpiryOptions): Promise<void>;
  /** Does nothing for a key that is absent. */
  delete(key: string): Promise<void>;
  /**
   * Replaces the value atomically, also between processes, and resolves with the new one.
   * `change` may run more than once; returning `undefined` deletes, and throwing changes nothing.
   */
  update<Value>(
    key: string,
    change: (current: unknown) => Value,
    options?: ExpiryOptions,
  ): Promise<Value>;
}

/** Keeps secrets by key. */
export interface SecretStore {
  /** Resolves with `undefined` when the key is absent. */
  get(key: string): Promise<string | undefined>;
  /** Replaces the secret. */
  set(key: string, value: string): Promise<void>;
  /** Does nothing for a key that is absent. */
  delete(key: string): Promise<void>;
  /** Runs `work` while nobody else who shares the store holds this key's lock. */
  withLock<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}
