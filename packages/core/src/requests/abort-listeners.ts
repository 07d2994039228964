/** Listens to each signal once, however many requests share it: Node warns past ten listeners. */
export class AbortListeners {
  readonly #bySignal = new WeakMap<AbortSignal, { listeners: Set<() => void>; fire(): void }>();

  /** Returns what removes the listener. */
  add(signal: AbortSignal, listener: () => void): () => void {
    const shared = this.#bySignal.get(signal) ?? {
      listeners: new Set<() => void>(),
      fire: (): void => {
        for (const each of shared.listeners) each();
      },
    };
    this.#bySignal.set(signal, shared);
    if (shared.listeners.add(listener).size === 1) signal.addEventListener('abort', shared.fire);
    return () => {
      shared.listeners.delete(listener);
      if (shared.listeners.size === 0) signal.removeEventListener('abort', shared.fire);
    };
  }
}
