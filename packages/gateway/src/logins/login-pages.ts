import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Caller, memoryStore, type Store, ToolyardError } from '@toolyard/core';
import { HttpError } from '../http/http-error.js';
import { RateLimit } from '../http/rate-limit.js';
import { readBytes } from '../http/read-body.js';
import type { ResourceServer } from '../oidc/resource-server.js';
import { authenticates } from '../options.js';
import type { Service } from '../service.js';
import { Browser } from './browser.js';
import { loginForm } from './login-form.js';
import { type LoginLink, linkIn, markOf, queryOf } from './login-links.js';
import { LoginStore } from './login-store.js';
import { html, redirect, showPage } from './page.js';
import { ProviderSignIn } from './provider-sign-in.js';

const LINK = '/login';
/** Where the gateway's own provider sends the browser back. */
const SIGNED_IN = '/login/signed-in';
/** Where an extension's provider does. */
const CALLBACK = '/login/callback';

const MOST_FORM_BYTES = 32 * 1024;
const MINUTE_MS = 60_000;
const OTHER_BROWSER =
  'This login has expired, or was not begun in this browser. If another person sent you here, close this page. Otherwise allow cookies, and open the link from your client again.';

/** One request for a page. */
interface PageRequest {
  request: IncomingMessage;
  response: ServerResponse;
  query: URLSearchParams;
  browser: Browser;
  base: string;
}

/**
 * The pages at which a caller logs in to an extension. A login begins only once the browser's user has
 * shown that they are the link's caller, and ends only in that browser.
 */
export class LoginPages {
  readonly #service: Service;
  readonly #store: LoginStore;
  readonly #signIn: ProviderSignIn;
  /** By address, for what strangers can make the gateway ask of its provider. */
  readonly #providerTrips = new RateLimit(600, MINUTE_MS);
  /** By caller. */
  readonly #logins = new RateLimit(20, MINUTE_MS);

  constructor(service: Service, resourceServer: ResourceServer, store: Store = memoryStore()) {
    this.#service = service;
    this.#store = new LoginStore(store);
    this.#signIn = new ProviderSignIn(resourceServer, this.#store);
  }

  has(path: string): boolean {
    return path === LINK || path === SIGNED_IN || path === CALLBACK;
  }

  async handle(path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const base = this.#service.logins.base();
      if (base === undefined)
        throw new HttpError(404, 'This gateway has no logins until gateway.public_url is set.');
      const methods = path === LINK ? ['GET', 'POST'] : ['GET'];
      if (!methods.includes(request.method ?? '')) {
        const headers = { allow: methods.join(', ') };
        throw new HttpError(405, 'Open this address in a browser.', { headers });
      }
      const query = new URLSearchParams(request.url?.replace(/^[^?]*/, ''));
      const browser = new Browser(request, response, base);
      const page = { request, response, query, browser, base };
      if (path === CALLBACK) await this.#finish(page);
      else if (path === SIGNED_IN) await this.#takeSignIn(page);
      else if (request.method === 'POST') await this.#takeForm(page, wholeLinkIn(query));
      else this.#showForm(page, wholeLinkIn(query));
    } catch (error) {
      if (!(error instanceof HttpError)) this.#service.onError(error);
      const { status, message, headers } =
        error instanceof HttpError
          ? error
          : new HttpError(
              503,
              "No login can be made now. The log of the gateway's operator says why.",
            );
      showPage(response, status, 'You are not logged in', html`<p>${message}</p>`, headers);
    }
  }

  #showForm({ response, browser }: PageRequest, link: LoginLink, problem?: string): void {
    const check = browser.beginVisit().derive(`form ${queryOf(link)}`);
    const form = loginForm(this.#service.settings, check, problem);
    showPage(response, problem ? 403 : 200, `Log in to “${link.extension}”`, form);
  }

  async #takeForm(page: PageRequest, link: LoginLink): Promise<void> {
    const { request, response, browser, base } = page;
    const form = new URLSearchParams(`${await readBytes(request, MOST_FORM_BYTES)}`);
    const visit = browser.secret('visit');
    // Cookies do not keep ports apart, so a page on another port could have set ours.
    const isOwnPage = (request.headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin';
    if (!isOwnPage || !visit?.derives(`form ${queryOf(link)}`, form.get('check')))
      throw new HttpError(403, OTHER_BROWSER);

    const { settings, localCaller } = this.#service;
    if (!authenticates(settings)) return this.#begin(page, link, localCaller);
    if (settings.oidc && form.get('way') === 'provider') {
      take(this.#providerTrips, `${request.socket.remoteAddress}`);
      const trip = { oidc: settings.oidc, visit, redirectUri: base + SIGNED_IN };
      browser.beginVisit();
      return redirect(response, await this.#signIn.begin(trip, link));
    }
    // Tries are not limited: `/mcp` would check a guess as well, and a limit could lock a caller out.
    const token = form.get('token')?.trim() || undefined;
    const headers = { ...request.headers, ...(token && { authorization: `Bearer ${token}` }) };
    const caller = await settings.verify?.({ token, headers });
    if (caller && markOf(caller) === link.for) return this.#begin(page, link, caller);
    // Another caller's token gets the same answer as a wrong one, so each link tests for one token only.
    this.#showForm(page, link, 'That is not the token of the caller for whom this link was made.');
  }

  async #takeSignIn(page: PageRequest): Promise<void> {
    const { oidc } = this.#service.settings;
    const visit = page.browser.secret('visit');
    if (!oidc || !visit) throw new HttpError(403, OTHER_BROWSER);
    take(this.#providerTrips, `${page.request.socket.remoteAddress}`);
    const trip = { oidc, visit, redirectUri: page.base + SIGNED_IN };
    const signedIn = await this.#signIn.finish(trip, page.query);
    if (!signedIn) throw new HttpError(403, OTHER_BROWSER);
    await this.#begin(page, signedIn.link, signedIn.caller);
  }

  async #begin(page: PageRequest, link: LoginLink, caller: Caller): Promise<void> {
    const { manager, settings } = this.#service;
    if (markOf(caller) !== link.for) {
      const pairwise = settings.oidc
        ? " If it did come from your own client, under this account, then the provider gives each client another id for you, and the gateway's operator has to set gateway.oidc.claims.id."
        : '';
      throw new HttpError(
        403,
        `You are “${caller.id}” here, and this link was made for somebody else. If another person sent it to you, close this page.${pairwise}`,
      );
    }
    take(this.#logins, link.for);
    const { url } = await manager
      .beginLogin(link.extension, { caller, redirectUri: page.base + CALLBACK })
      .catch(tellCaller);
    await this.#store.rememberCaller(page.browser.giveProof(), caller);
    redirect(page.response, url);
  }

  async #finish({ response, query, browser, base }: PageRequest): Promise<void> {
    const proof = browser.secret('proof');
    const caller = proof && (await this.#store.callerOf(proof));
    if (!caller) throw new HttpError(403, OTHER_BROWSER);
    const { extension } = await this.#service.manager
      .finishLogin(`${base}${CALLBACK}?${query}`, { caller })
      .catch(tellCaller);
    const done = html`<p>You can close this page and go back to your client.</p>`;
    showPage(response, 200, `You are logged in to “${extension}”`, done);
  }
}

function wholeLinkIn(query: URLSearchParams): LoginLink {
  const link = linkIn(query);
  if (link) return link;
  throw new HttpError(400, 'This link is not whole. Copy all of it from your client.');
}

function take(limit: RateLimit, key: string): void {
  const seconds = Math.ceil(limit.take(key) / 1000);
  if (seconds === 0) return;
  const headers = { 'retry-after': `${seconds}` };
  throw new HttpError(429, `Too many tries. Try again in ${seconds} s.`, { headers });
}

/** The manager has already taken out of its errors what is not for a caller. */
function tellCaller(error: unknown): never {
  if (!(error instanceof ToolyardError)) throw error;
  const isTheCallers = ['AUTH_REQUIRED', 'FORBIDDEN', 'NOT_FOUND'].includes(error.code);
  throw new HttpError(isTheCallers ? 403 : 502, error.message);
}
