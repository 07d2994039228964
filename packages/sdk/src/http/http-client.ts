/** Sends requests over connections of its own. */
export interface HttpClient {
  /**
   * As the platform's `fetch`, with no time limit but the signal's. In Node it rejects with
   * `UNAVAILABLE` exactly when no byte of the request was written.
   */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  /** Ends its connections, and the requests on them. */
  close(): Promise<void>;
}

/** How requests find their server. */
export interface HttpClientOptions {
  /** Where `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` are read, in either case. */
  environment: Readonly<Record<string, string | undefined>>;
  /** Uses the proxy for loopback addresses too, unless `NO_PROXY` lists them. Default false. */
  proxyLoopback?: boolean;
  /** A Unix socket (`@name` for an abstract one) that takes the requests for one origin. */
  socket?: { origin: string; path: string };
  /** Is given each form of a proxy's password, so that it can be masked. */
  conceal?(secret: string): void;
}
