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

  /** Masks this text from now on, or until the entry of this name is released. */
  conceal(secret: string, entry?: string): void {
    this.#own.conceal(secret, entry);
  }

  release(entry: string): void {
    this.#own.release(entry);
  }

  /** A copy of JSON data to be shown, of the same shape, without the secrets. */
  mask<Value>(value: Value): Value {
    return this.#mask(value, undefined);
  }

  /** The same for what is saved or sent on, in which a password such as `postgres` is only a word. */
  maskForUse<Value>(value: Value): Value {
    return this.#mask(value, false);
  }

  #mask<Value>(value: Value, wordsOf: false | undefined): Value {
    return this.#managers.reduce(
      (masked, manager) => manager.redact(masked, { wordsOf }),
      this.#own.of(wordsOf === false ? '' : undefined).value(value),
    );
  }
}
