import {
  type ConnectContext,
  type ExtensionConfig,
  extensionKey,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { LoginAdvice } from './login-advice.js';
import {
  type Claim,
  heldBy,
  leftFor,
  noOwners,
  type Owners,
  withClaim,
  withLogout,
} from './login-owners.js';
import { type Login, LoginRecords, UNNAMED } from './login-records.js';
import { isOnlyEntry, othersOf } from './other-entries.js';

/**
 * The login of one extension. Tokens are never copied: under a new name it uses them where they
 * are, so that no refresh token can be spent twice.
 */
export class SavedLogin {
  readonly #records: LoginRecords;
  readonly #name: string;
  #taken: Claim | undefined;

  /** `entries` is the whole config, for a login that is made outside the manager that has it. */
  constructor(
    private readonly endpoint: Endpoint,
    private readonly context: ConnectContext,
    private readonly advice: LoginAdvice,
    private readonly entries?: readonly ExtensionConfig[],
  ) {
    this.#records = new LoginRecords(endpoint, context, advice);
    this.#name = extensionKey(endpoint.name);
  }

  /** The login to send requests with. One that was saved under no name or an old one is taken over. */
  async take(): Promise<Login> {
    let { claim, changed } = await this.#choose();
    if (changed) {
      try {
        await this.withLock(async () => {
          ({ claim, changed } = await this.#choose());
          if (changed) await this.#records.writeOwners(changed.owners);
        });
      } catch (error) {
        this.context.warn(`Whose login this is could not be saved: ${messageOf(error)}`);
      }
      if (changed?.warning) this.context.warn(changed.warning);
    }
    this.#taken = claim;
    return claim ? this.#records.read(claim) : {};
  }

  /** Whether the login in use was taken over from an extension that has since been added again. */
  isTakenBack(): boolean {
    const owner = this.#taken?.owner ?? this.#name;
    return owner !== this.#name && this.#others().includes(owner);
  }

  /** The login that it has, or else the scope that one without a name has been asked for. */
  async read(): Promise<Login> {
    const owners = await this.#records.readOwners();
    const claim = this.#held(owners);
    if (claim) return this.#records.read(claim);
    if (!(await this.#unnamed(owners))) return {};
    return { wanted_scope: (await this.#records.read(UNNAMED)).wanted_scope };
  }

  /** Changes the login that `read` gives. The caller holds the lock. */
  async write(login: Login): Promise<void> {
    const owners = await this.#records.readOwners();
    const claim = this.#held(owners);
    await (claim ? this.#records.write(claim, login) : this.#create(owners, login));
  }

  /** Saves a new login. One that it had under another name stays, since that name may be in use. */
  replace(login: Login): Promise<void> {
    return this.withLock(async () => {
      const owners = await this.#records.readOwners();
      const hadUnnamed =
        owners.logins.some(({ owner, unnamed }) => unnamed && owner === this.#name) ||
        (isOnlyEntry(this.endpoint, this.entries) && (await this.#unnamed(owners)));
      // In this order, a crash cannot leave the old tokens for another entry to find.
      if (hadUnnamed) await this.#records.delete(UNNAMED);
      await this.#create(owners, login);
    });
  }

  /** Resolves with whether there was anything to delete. */
  delete(): Promise<boolean> {
    return this.withLock(async () => {
      const owners = await this.#records.readOwners().catch((error) => {
        // Logging out is the way out of a list that cannot be read.
        if (error instanceof ToolyardError && error.code === 'AUTH_REQUIRED') return noOwners();
        throw error;
      });
      const isOnly = isOnlyEntry(this.endpoint, this.entries);
      const claim =
        this.#held(owners) ??
        ((await this.#records.has(this.#own())) ? this.#own() : undefined) ??
        (isOnly ? leftFor(owners, this.#name, this.#others()) : undefined) ??
        (await this.#unnamed(owners));
      const found = claim !== undefined && (await this.#records.has(claim));
      if (found) await this.#records.delete(claim);
      await this.#records.writeOwners(withLogout(owners, this.#name, claim));
      return found;
    });
  }

  withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#records.withLock(work);
  }

  async #choose(): Promise<{ claim?: Claim; changed?: { owners: Owners; warning?: string } }> {
    const owners = await this.#records.readOwners();
    const others = this.#others();
    const held = heldBy(owners, this.#name, others);
    const found = held ?? leftFor(owners, this.#name, others) ?? (await this.#unnamed(owners));
    // A login of another OAuth client is of no use here, and is left for the entry that has that client.
    if (!found || (!held && !(await this.#records.read(found)).tokens)) return {};
    const claim = { ...found, user: this.#name };
    const next = withClaim(owners, claim, others);
    if (JSON.stringify(next) === JSON.stringify(owners)) return { claim };
    return { claim, changed: { owners: next, warning: this.#warning(found, owners, others) } };
  }

  #warning(found: Claim, owners: Owners, others: string[]): string | undefined {
    const { name } = this.endpoint;
    const advice = `If "${name}" is meant for another account, ${this.advice.logIn(name)}.`;
    if (!owners.logins.includes(found)) {
      if (others.length + owners.logins.length === 0) return undefined;
      return `"${name}" has taken over the login that an earlier release saved for its URL. Any other extension with that URL now needs its own. ${advice}`;
    }
    if (found.user === this.#name) return undefined;
    if (found.owner !== this.#name) {
      return `"${name}" uses the login of "${found.user}", which has the same URL and is taken for its old name. ${advice}`;
    }
    if (owners.logins.some(({ owner }) => owner === found.user)) return undefined;
    return `"${found.user}" has used the login of "${name}", which has the same URL. If it is meant for another account, ${this.advice.logIn(found.user)}.`;
  }

  async #create(owners: Owners, login: Login): Promise<void> {
    const claim = this.#own();
    await this.#records.write(claim, login);
    await this.#records.writeOwners(withClaim(owners, claim, this.#others()));
    this.#taken = claim;
  }

  /** A claim to the login that release 1 saved, if nobody has one yet. */
  async #unnamed({ logins, loggedOut }: Owners): Promise<Claim | undefined> {
    if (loggedOut.includes(this.#name) || logins.some(({ unnamed }) => unnamed)) return undefined;
    return (await this.#records.has(UNNAMED)) ? { ...this.#own(), unnamed: true } : undefined;
  }

  #held(owners: Owners): Claim | undefined {
    const taken = this.#taken;
    // Another process may have become its last user, or the claim could not be saved.
    const inUse = taken && (owners.logins.find(({ owner }) => owner === taken.owner) ?? taken);
    return heldBy(owners, this.#name, this.#others()) ?? inUse;
  }

  #own(): Claim {
    return { owner: this.#name, user: this.#name };
  }

  #others(): string[] {
    const entries = this.entries ?? this.context.host.status();
    return othersOf<{ name: string; type: string }>(this.endpoint, entries).map(({ name }) =>
      extensionKey(name),
    );
  }
}
