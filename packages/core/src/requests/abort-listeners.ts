/** Listens to each signal once, however many requests share it: Node warns past ten listeners. */
export class AbortListeners {
  readonly #bySignal = new WeakMap<AbortSignal, { listeners: Set<() => void>; fire(): void }>();

  /** Returns what removes the listener, to be called once. */
  add(signal: AbortSignal, listener: () => void): () => void {
    const shared = this.#bySignal.get(signal) ?? this.#listenTo(signal);
    shared.listeners.add(listener);
    return () => {
      shared.listeners.delete(listener);
      if (shared.listeners.size > 0) return;
      signal.removeEventListener('abort', shared.fire);
      // V8 would keep the entry, and the call that it leads to, until a full collection.
      this.#bySignal.delete(signal);
    };
  }

  #listenTo(signal: AbortSignal) {
    const listeners = new Set<() => void>();
    const fire = (): void => {
      for (const each of listeners) each();
    };
    const shared = { listeners, fire };
    this.#bySignal.set(signal, shared);
    signal.addEventListener('abort', fire);
    return shared;
  }
}
