import { type ExtensionManager, type JsonObject, ToolyardError } from '@toolyard/core';
import type { ChangeFeed } from '../changes/change-feed.js';
import type { LoginLinks } from '../logins/login-links.js';
import type { Asker } from '../protocol/messages.js';
import { LoginNeeded } from './login-needed.js';
import { loginTool, type OwnExtension } from './login-tool.js';
import { LoginWatches } from './login-watches.js';

const NO_PAGE =
  'This gateway has no page to log in at. That needs "toolyard serve --http", and gateway.public_url unless it is on loopback.';

/** Finds out what a caller's own instances lack, and where the caller can log in to them. */
export class LoginRequests {
  readonly #watches: LoginWatches;

  constructor(
    private readonly manager: ExtensionManager,
    private readonly changes: ChangeFeed,
    private readonly links: LoginLinks,
  ) {
    this.#watches = new LoginWatches(manager, changes);
  }

  /** The tool to log in with, if the caller lacks anything. Listing the other tools finds that out. */
  async tools(asker: Asker): Promise<JsonObject[]> {
    const lacking = (await this.#own(asker)).filter(({ lack }) => lack);
    return lacking.length > 0 ? [loginTool(lacking)] : [];
  }

  /**
   * Answers a call of that tool, or throws what a call to the extension would. It still answers
   * when it is no longer listed, since a client repeats its call after the login.
   */
  async call(args: JsonObject, asker: Asker): Promise<JsonObject | undefined> {
    const own = await this.#own(asker);
    if (own.length === 0) return undefined;
    const lacking = own.filter(({ lack }) => lack);
    const [only, other] = lacking.length > 0 ? lacking : own;
    const wanted = args.extension ?? (other ? undefined : only?.name);
    const found = own.find(({ name }) => name === wanted);
    if (!found) {
      const names = (lacking.length > 0 ? lacking : own).map(({ name }) => `"${name}"`);
      throw new ToolyardError('INVALID_ARGUMENTS', `"extension" must be ${names.join(' or ')}.`);
    }
    const { name: extension, state, error, lack } = found;
    if (lack) {
      const message = error?.message ?? `"${extension}" needs the user's own login or credentials.`;
      const hint = lack.login && !this.links.link(extension, asker.caller) ? ` ${NO_PAGE}` : '';
      throw new ToolyardError('AUTH_REQUIRED', message + hint, { extension, details: lack });
    }
    if (error || state === 'stopped')
      throw new ToolyardError('UNAVAILABLE', error?.message ?? 'It is disabled.', { extension });
    const text = `The user is connected to "${extension}", and its tools can be used now.`;
    return { content: [{ type: 'text', text }] };
  }

  /** The login that would fix this failure, if it is the caller's own and there is a page for it. */
  async neededFor(thrown: unknown, asker: Asker): Promise<LoginNeeded | undefined> {
    if (!(thrown instanceof ToolyardError && thrown.code === 'AUTH_REQUIRED')) return undefined;
    if (thrown.details?.login !== true) return undefined;
    const own = (await this.#own(asker)).find(({ name }) => name === thrown.extension);
    if (!own) return undefined;
    // Without a page here, the caller may still log in at another gateway that shares the secrets.
    const done = this.#watches.watch(own, asker);
    const url = this.links.link(own.name, asker.caller);
    if (url === undefined) return undefined;
    const sharedWith = own.per === 'tenant' ? asker.caller.tenant : undefined;
    return new LoginNeeded(own.name, url, done, thrown.details.down === true, sharedWith);
  }

  close(): void {
    this.#watches.close();
  }

  async #own({ caller, session }: Asker): Promise<OwnExtension[]> {
    // Guards would be asked about every extension, at each list of tools.
    if (!this.manager.status().some(({ per }) => per)) return [];
    const asker = { caller, session };
    return (await this.manager.listExtensions(asker))
      .filter(({ per }) => per)
      .map((status) => ({ ...status, lack: this.changes.lackOf(status, asker) }));
  }
}
