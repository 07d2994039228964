// Who is at the browser. In a real app, your framework's sessions do this.
import { randomBytes } from 'node:crypto';
import { HttpError } from './http.mjs';

const LIFETIME_SECONDS = 3600;
const MAX_SESSIONS = 1000;

/** Keeps one value for each browser, under a random cookie, for an hour. */
export class Sessions {
  #byToken = new Map();
  #name;
  #attributes;
  #hooks;

  /** `hooks.open()` makes a new session's value, and `hooks.close(value)` ends it. */
  constructor(origin, hooks) {
    const isSecure = origin.startsWith('https:');
    this.#name = isSecure ? '__Host-session' : 'session';
    // With SameSite=Strict, the browser would come back from the provider without the cookie.
    this.#attributes = `Path=/; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`;
    this.#hooks = hooks;
  }

  find(request) {
    return this.#byToken.get(this.#tokenOf(request))?.value;
  }

  start(response) {
    if (this.#byToken.size >= MAX_SESSIONS) throw new HttpError(503, 'The app is full. Try later.');
    const token = randomBytes(32).toString('base64url');
    const value = this.#hooks.open();
    const timer = setTimeout(
      () => this.#close(token).catch(console.error),
      LIFETIME_SECONDS * 1000,
    );
    this.#byToken.set(token, { value, timer });
    this.#setCookie(response, token, LIFETIME_SECONDS);
    return value;
  }

  async end(request, response) {
    this.#setCookie(response, '', 0);
    await this.#close(this.#tokenOf(request));
  }

  async #close(token) {
    const session = this.#byToken.get(token);
    if (!session) return;
    this.#byToken.delete(token);
    clearTimeout(session.timer);
    await this.#hooks.close(session.value);
  }

  #tokenOf(request) {
    const cookies = request.headers.cookie?.split(/; */) ?? [];
    return cookies.find((cookie) => cookie.startsWith(`${this.#name}=`))?.split('=')[1];
  }

  #setCookie(response, token, seconds) {
    response.setHeader(
      'set-cookie',
      `${this.#name}=${token}; Max-Age=${seconds}; ${this.#attributes}`,
    );
  }
}
