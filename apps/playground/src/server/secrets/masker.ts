import { type ExtensionManager, isJsonObject } from '@toolyard/core';

/** What stands in for a secret. */
export const MASK = '***';

/** Masks the secrets that the managers know, and those that only the playground does. */
export class Masker {
  readonly #managers: Pick<ExtensionManager, 'redact'>[] = [];
  #secrets: string[] = [];

  /** Also masks whatever this manager knows, now or later. */
  follow(manager: Pick<ExtensionManager, 'redact'>): void {
    this.#managers.push(manager);
  }

  /** Masks this text from now on. A very short one would garble ordinary words, and is left. */
  conceal(secret: string): void {
    if (secret.length < 4) return;
    // Output is logged line by line, and a secret may be echoed inside JSON or a URL.
    const lines = secret.split(/\r?\n/).filter((line) => line.length >= 8);
    const inUrl = new URLSearchParams({ s: secret }).toString().slice(2);
    const inJson = JSON.stringify(secret).slice(1, -1);
    const forms = [secret, inJson, inUrl, inUrl.replaceAll('+', '%20'), ...lines];
    this.#secrets = [...new Set([...this.#secrets, ...forms])].sort((a, b) => b.length - a.length);
  }

  /** A copy of JSON data, of the same shape, without the secrets. */
  mask<Value>(value: Value): Value {
    const own = this.#secrets.length === 0 ? value : (this.#copy(value) as Value);
    return this.#managers.reduce((masked, manager) => manager.redact(masked), own);
  }

  #copy(value: unknown): unknown {
    if (typeof value === 'string') {
      return this.#secrets.reduce((text, secret) => text.replaceAll(secret, MASK), value);
    }
    if (Array.isArray(value)) return value.map((item) => this.#copy(item));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.#copy(key), this.#copy(item)]),
    );
  }
}
