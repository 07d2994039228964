/** A request whose body is text. Header names are in lower case. */
export interface HttpRequest {
  method: string;
  headers: Readonly<Record<string, string>>;
  body?: string | undefined;
  signal: AbortSignal;
}

/** The part of a `Response` that is needed to read an answer. Every `Response` is one. */
export interface HttpResponse extends Pick<Response, 'ok' | 'status' | 'type' | 'url'> {
  readonly headers: Pick<Headers, 'get' | 'has' | 'getSetCookie'>;
  readonly body: { getReader(): BodyReader; cancel(): Promise<void> } | null;
}

/** Reads a body once, as the reader of a web stream does. */
export interface BodyReader {
  read(): Promise<{ done: true } | { done: false; value: Uint8Array }>;
  /** Hangs up on the rest. */
  cancel(): Promise<void>;
}

/** Sends requests over connections of its own. */
export interface HttpClient {
  /**
   * As the platform's `fetch`, with no time limit but the signal's. In Node it rejects with
   * `UNAVAILABLE` exactly when no byte of the request was written.
   */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  /** As `fetch` with `redirect: 'manual'`. In Node it is much faster, as it needs no web streams. */
  send(url: URL, request: HttpRequest): Promise<HttpResponse>;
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
