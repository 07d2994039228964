/** The part of `fetch` that the transport uses. */
export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** How a host lets its user log in. */
export interface OAuthOptions {
  /** Where the provider sends the user back to, unless the extension has a `redirect_uri`. */
  redirectUrl: string;
  /** Takes the user to `url`, and resolves with the whole URL at which they came back. */
  authorize(url: URL, request: { extension: string; signal: AbortSignal }): Promise<string | URL>;
  /** The HTTPS URL of the host's client metadata document, for providers that take it as an id. */
  clientMetadataUrl?: string;
}

/** Options of a transport that reaches its servers over HTTP. */
export interface HttpOptions {
  /** Makes every request, OAuth's too. Proxies are then its business, and `socket` is refused. */
  fetch?: Fetch;
  /** The largest message that a server may send. Default 128 MiB. */
  maxMessageBytes?: number;
  /** How many requests may be open to one extension's server. More wait their turn. Default 1,024. */
  maxRequests?: number;
  /**
   * Default none: saved tokens are used and refreshed, and a login is `AUTH_REQUIRED`. Without
   * `authorize` that stays so, and the other members serve the manager's `beginLogin`.
   */
  oauth?: OAuthOptions | (Partial<OAuthOptions> & { authorize?: undefined });
  /**
   * The host's command for logging in, such as `toolyard login`. Errors put the extension's name
   * after it, and `--forget` after that to log out. Default: they name the function `login()`.
   */
  loginCommand?: string;
}
