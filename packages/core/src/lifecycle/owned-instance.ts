import type { Entry } from '../config/entry.js';
import type { Caller, Owner } from '../contract/index.js';
import { loadListing } from '../lists/saved-lists.js';
import type { SharedListings } from '../lists/shared-listings.js';
import { callerKey } from '../owners.js';
import { innerServices, type Services } from '../services.js';
import { settlesWithin } from '../timing/waits.js';
import type { ToolyardError } from '../toolyard-error.js';
import type { Connection } from './connection.js';
import type { Connections } from './connections.js';
import { Credentials } from './credentials.js';
import { isFull, startError } from './errors.js';
import { Instance } from './instance.js';
import { LoginMark } from './login-mark.js';
import type { Places } from './places.js';
import { isConnecting } from './state.js';

/** Enough for the last credential or login, which a server may still quote. */
const OLD_MASKS = 8;

/** What the instances of one extension have in common. */
export interface Siblings {
  readonly services: Services;
  readonly connections: Connections;
  readonly places: Places;
  readonly listings: SharedListings;
  /** Notes a change of one instance's list, and gives the new `toolsVersion`. */
  nextVersion(): number;
}

/** The instance of one caller, tenant or session, with that owner's credentials. */
export class OwnedInstance {
  readonly instance: Instance;
  readonly credentials = new Credentials();
  /** The caller of its latest request, whose roles may have changed. */
  caller: Caller | undefined;
  /** When it was last asked for, on the monotonic clock. */
  askedAt = 0;
  readonly #untrack: () => void;
  #restoring: Promise<void> | undefined;
  /** Why its credentials could not be read the last time, if they could not. */
  #unreadable: ToolyardError | undefined;
  /** True while it has yet to be renewed for a new credential. */
  #outdated = false;
  #login: LoginMark | undefined;

  /** `own` has the working directory and handlers of its scope. */
  constructor(
    entry: Entry,
    readonly owner: Owner,
    own: Partial<Services>,
    private readonly siblings: Siblings,
  ) {
    const { credentials } = this;
    const { connections, places, listings } = siblings;
    const services = innerServices(siblings.services, entry.config.name, {
      ...own,
      owner,
      credentials,
    });
    this.#untrack = siblings.services.redactor.track(services.redactor);
    this.instance = new Instance(
      entry,
      {
        services,
        connections,
        isUpdating: () => false,
        onChange(what) {
          if (what === 'state') return places.changed();
          const version = siblings.nextVersion();
          if (what === 'list') services.events.emit('tools', { version });
        },
        hooks: {
          beforeUse: () => this.#beforeUse(),
          beforeList: () => this.#beforeList(),
          admit: (connection) => this.#admit(connection),
          // A login may be finished on another replica, which tells nobody here.
          isPassing: (error) =>
            isFull(error) || (error.code === 'AUTH_REQUIRED' && error.details?.login === true),
          released: () => places.changed(),
          share: (listing) => listings.share(listing),
        },
      },
      { name: 'idle' },
    );
  }

  /** Has it start anew when it is next used, with another config, secret or login. */
  renew(entry = this.instance.entry): void {
    this.#restoring = Promise.resolve();
    this.#login = undefined;
    this.#outdated = false;
    // One that could not start had no tools, and now it may have.
    if (this.instance.state.name === 'failed') this.siblings.nextVersion();
    this.instance.renew(entry);
  }

  /** Its connections are left for the caller to drain or close. */
  remove(): void {
    this.instance.enter({ name: 'removed' });
    this.#untrack();
  }

  #beforeUse(): Promise<void> | undefined {
    const login = this.#login;
    const checking = login?.check();
    if (!checking) return this.#checkCredentials();
    return checking.then((changed) => {
      if (changed && login === this.#login) this.renew();
      return this.#checkCredentials();
    });
  }

  #checkCredentials(): Promise<void> | undefined {
    const { instance, credentials } = this;
    const { entry, name, services } = instance;
    if (entry.credentials.length === 0) return undefined;
    return credentials.read(entry, this.caller, services).then(
      (changed) => {
        this.#unreadable = undefined;
        this.#outdated ||= changed;
        // If each request cancelled the start for the one before it, none would ever be served.
        if (this.#outdated && !(credentials.restless && isConnecting(instance.state))) this.renew();
      },
      (error: ToolyardError) => {
        // What is running goes on. A start reads them again, and fails with this error.
        if (!this.#unreadable) services.events.warn(error.message, name);
        this.#unreadable = services.redactor.error(startError(error, name));
      },
    );
  }

  async #beforeList(): Promise<void> {
    const { instance } = this;
    await this.#beforeUse();
    if (instance.list.offered) {
      if (instance.list.listing?.live && instance.state.name === 'idle')
        await settlesWithin(instance.services.listWaitMs, instance.startOnDemand());
      return;
    }
    const lack = this.#unreadable ?? this.credentials.lack(instance.entry, this.caller);
    const { state } = instance;
    if (lack) {
      if (state.name === 'idle') instance.enter({ name: 'failed', error: lack });
    } else if (state.name === 'idle') {
      this.#restoring ??= this.#restore();
      await this.#restoring;
    } else if (state.name === 'failed') {
      // Any other failure may take long to repeat, so its list is not waited for again.
      if (instance.hooks?.isPassing(state.error) && !isFull(state.error)) instance.list.expect();
      void instance.startOnDemand();
    }
  }

  async #restore(): Promise<void> {
    const { instance } = this;
    const { entry, state } = instance;
    const saved = await loadListing(entry, instance.services);
    if (saved && instance.state === state && instance.entry === entry && !instance.list.listing)
      instance.list.restore(entry, this.siblings.listings.share(saved));
  }

  async #admit(connection: Connection): Promise<void> {
    const { instance, credentials, caller } = this;
    await credentials.read(connection.entry, caller, instance.services);
    const lack = credentials.lack(connection.entry, caller);
    if (lack) throw lack;
    // A start conceals all that it uses, so earlier secrets matter only while an earlier run lasts.
    const { redactor } = instance.services;
    if (this.siblings.connections.count(instance.key, this.owner) === 1) redactor.trim(OLD_MASKS);
    for (const value of credentials.values.values()) redactor.conceal(value ?? '', instance.name);
    if (connection.entry.transport.login) {
      this.#login = new LoginMark(instance.services, this.owner, instance.key);
      await this.#login.check();
    }
    await this.siblings.places.take({
      connection,
      holder: callerKey(this.owner),
      isServing: () => instance.connection === connection,
      evict: () => instance.rest(),
    });
  }
}
