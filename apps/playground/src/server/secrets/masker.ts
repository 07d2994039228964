import { type ExtensionManager, ToolyardError } from '@toolyard/core';
import { MASK, Redactor } from '@toolyard/core/secrets';

/** A shorter start of a secret tells little, and ordinary text may end in it. */
const SHORTEST_START = 8;

/** Masks the secrets that the managers know, and those that only the playground does. */
export class Masker {
  readonly #managers: Pick<ExtensionManager, 'redact'>[] = [];
  readonly #own = new Redactor();
  readonly #secretsByEntry = new Map<string | undefined, Set<string>>();

  /** Also masks whatever this manager knows, now or later. */
  follow(manager: Pick<ExtensionManager, 'redact'>): void {
    this.#managers.push(manager);
  }

  /** Masks this text from now on, or until the entry of this name is released. */
  conceal(secret: string, entry?: string): void {
    this.#own.conceal(secret, entry);
    this.#secretsByEntry.set(entry, new Set(this.#secretsByEntry.get(entry)).add(secret));
  }

  release(entry: string): void {
    this.#own.release(entry);
    this.#secretsByEntry.delete(entry);
  }

  /** A copy of JSON data to be shown, of the same shape, without the secrets. */
  mask<Value>(value: Value): Value {
    return this.#mask(value, undefined);
  }

  /** The same for what is saved or sent on, in which a password such as `postgres` is only a word. */
  maskForUse<Value>(value: Value): Value {
    return this.#mask(value, false);
  }

  /** The same for a call's result, or for the message of its error. */
  async maskOutcome<Result>(calling: Promise<Result>): Promise<Result> {
    try {
      return this.maskForUse(await calling);
    } catch (error) {
      if (error instanceof ToolyardError) error.message = this.maskForUse(error.message);
      throw error;
    }
  }

  /** For text that may end in the middle of a secret. Of those that `conceal` got, it masks the start too. */
  maskUnfinished(text: string): string {
    const masked = this.mask(text);
    const secrets = [...this.#secretsByEntry.values()].flatMap((each) => [...each]);
    const length = Math.max(0, ...secrets.map((secret) => overlap(masked, secret)));
    return length < SHORTEST_START ? masked : masked.slice(0, -length) + MASK;
  }

  #mask<Value>(value: Value, wordsOf: false | undefined): Value {
    return this.#managers.reduce(
      (masked, manager) => manager.redact(masked, { wordsOf }),
      this.#own.of(wordsOf === false ? '' : undefined).value(value),
    );
  }
}

/** How many of the secret's first characters the text ends in. */
function overlap(text: string, secret: string): number {
  let length = Math.min(text.length, secret.length);
  while (!text.endsWith(secret.slice(0, length))) length--;
  return length;
}
