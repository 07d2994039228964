import * as z from 'zod';
import type { Caller, JsonObject, SecretStore } from '../contract/index.js';
import { callerKey, ownerFor } from '../owners.js';
import { ToolyardError } from '../toolyard-error.js';

/** A caller who begins more loses its oldest. */
const MOST_PENDING = 10;

const pendingLogins = z.object({
  version: z.literal(1),
  logins: z.array(
    z.object({
      state: z.string(),
      extension: z.string(),
      expiresAt: z.number(),
      pending: z.custom<JsonObject>(),
    }),
  ),
});

type PendingLogin = z.infer<typeof pendingLogins>['logins'][number];

/**
 * The logins that one caller has begun. They are kept under its own key, so that no other caller
 * can finish one, or use it up.
 */
export class PendingLogins {
  readonly #key: string;

  constructor(
    private readonly secrets: SecretStore,
    caller: Caller | undefined,
  ) {
    this.#key = `${callerKey(ownerFor('caller', { caller }))}logins`;
  }

  async add(login: PendingLogin): Promise<void> {
    await this.#change((logins) => [...logins, login].slice(-MOST_PENDING));
  }

  /** Removes the login with this `state`, and gives it unless it has expired. */
  async take(state: string | null): Promise<PendingLogin | undefined> {
    const before = await this.#change((logins) => logins.filter((one) => one.state !== state));
    return before.find((one) => one.state === state);
  }

  /** Resolves with the logins as they were. */
  #change(change: (logins: PendingLogin[]) => PendingLogin[]): Promise<PendingLogin[]> {
    const { secrets } = this;
    return secrets.withLock(this.#key, async () => {
      const text = await secrets.get(this.#key);
      const before = this.#parse(text).filter(({ expiresAt }) => expiresAt > Date.now());
      const logins = change(before);
      if (logins.length > 0) await secrets.set(this.#key, JSON.stringify({ version: 1, logins }));
      else if (text !== undefined) await secrets.delete(this.#key);
      return before;
    });
  }

  #parse(text: string | undefined): PendingLogin[] {
    try {
      return text === undefined ? [] : pendingLogins.parse(JSON.parse(text)).logins;
    } catch {
      // The parser's own error would quote the secret.
      const message = `The secret ${this.#key} is damaged, or from a later release. Delete it, and log in again.`;
      throw new ToolyardError('UNAVAILABLE', message, {
        callerMessage: 'No login can be made now.',
      });
    }
  }
}
