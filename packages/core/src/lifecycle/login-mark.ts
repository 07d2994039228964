import type { Owner } from '../contract/index.js';
import { callerKey } from '../owners.js';
import type { Services } from '../services.js';
import { withTimeout } from '../timing/waits.js';

/** As for a stored credential, a read at every call would double the call's cost. */
const READ_EVERY_MS = 1000;

/**
 * A value that changes with each login and logout of one owner at one extension, by which other
 * replicas hear of them. It is only compared, never parsed.
 */
export class LoginMark {
  readonly #key: string;
  #first: { value: string | undefined } | undefined;
  #readAt = Number.NEGATIVE_INFINITY;
  #reading: Promise<boolean> | undefined;

  constructor(
    private readonly services: Services,
    owner: Owner,
    extensionKey: string,
  ) {
    this.#key = `${callerKey(owner)}login-marks/${extensionKey}`;
  }

  change(): Promise<void> {
    const mark = JSON.stringify({ version: 1, id: crypto.randomUUID() });
    return this.services.callerSecrets.set(this.#key, mark);
  }

  /** Whether it has changed since it was first read. Gives no promise if it has just been read. */
  check(): Promise<boolean> | undefined {
    if (this.#reading || performance.now() - this.#readAt < READ_EVERY_MS) return this.#reading;
    const { callerSecrets, listWaitMs } = this.services;
    this.#reading = withTimeout(listWaitMs, () => callerSecrets.get(this.#key))
      .then(
        (value) => {
          this.#first ??= { value };
          return value !== this.#first.value;
        },
        // What is running goes on while the store is down. A start or a refresh reports that.
        () => false,
      )
      .finally(() => {
        this.#readAt = performance.now();
        this.#reading = undefined;
      });
    return this.#reading;
  }
}
