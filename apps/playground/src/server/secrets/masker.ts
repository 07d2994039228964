import type { ExtensionManager } from '@toolyard/core';
import { Redactor } from '@toolyard/core/secrets';

/** Masks the secrets that the managers know, and those that only the playground does. */
export class Masker {
  readonly #managers: Pick<ExtensionManager, 'redact'>[] = [];
  readonly #own = new Redactor();

  /** Also masks whatever this manager knows, now or later. */
  follow(manager: Pick<ExtensionManager, 'redact'>): void {
    this.#managers.push(manager);
  }

  /** Masks this text from now on. */
  conceal(secret: string): void {
    this.#own.conceal(secret);
  }

  /** A copy of JSON data, of the same shape, without the secrets. */
  mask<Value>(value: Value): Value {
    return this.#managers.reduce(
      (masked, manager) => manager.redact(masked),
      this.#own.value(value),
    );
  }
}
