import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** As long as the manager keeps a login that has begun. */
export const LOGIN_MS = 10 * 60_000;

/** `visit` ties forms and redirects to one browser. `proof` is given once its user is known. */
type Cookie = 'visit' | 'proof';

/** A random value that only one browser holds. The gateway keeps only what it derives from it. */
export class BrowserSecret {
  constructor(private readonly value: string) {}

  derive(purpose: string): string {
    return createHmac('sha256', this.value).update(purpose).digest('base64url');
  }

  derives(purpose: string, offered: string | null | undefined): boolean {
    const [expected, given] = [Buffer.from(this.derive(purpose)), Buffer.from(offered ?? '')];
    return expected.length === given.length && timingSafeEqual(expected, given);
  }
}

/** The cookies of the browser that made one request. */
export class Browser {
  readonly #isSecure: boolean;

  constructor(
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
    base: string,
  ) {
    this.#isSecure = base.startsWith('https:');
  }

  secret(cookie: Cookie): BrowserSecret | undefined {
    const value = this.#read(cookie);
    return value === undefined ? undefined : new BrowserSecret(value);
  }

  /** Keeps the value that the browser has, so that logins in two tabs do not undo each other. */
  beginVisit(): BrowserSecret {
    return this.#set('visit', this.#read('visit'));
  }

  /** Always a new value, so that one which somebody planted earlier proves nothing. */
  giveProof(): BrowserSecret {
    return this.#set('proof');
  }

  #read(cookie: Cookie): string | undefined {
    const pattern = new RegExp(`(?:^|; *)${this.#name(cookie)}=([\\w-]{43})(?:;|$)`);
    return pattern.exec(this.request.headers.cookie ?? '')?.[1];
  }

  #set(cookie: Cookie, value = randomBytes(32).toString('base64url')): BrowserSecret {
    // With Strict they would not come along when a provider sends the browser back.
    const rules = `Max-Age=${LOGIN_MS / 1000}; Path=/; HttpOnly; SameSite=Lax`;
    this.response.appendHeader(
      'set-cookie',
      `${this.#name(cookie)}=${value}; ${rules}${this.#isSecure ? '; Secure' : ''}`,
    );
    return new BrowserSecret(value);
  }

  /** The prefix keeps other hosts of the same domain from setting it. */
  #name(cookie: Cookie): string {
    return `${this.#isSecure ? '__Host-' : ''}toolyard-${cookie}`;
  }
}
