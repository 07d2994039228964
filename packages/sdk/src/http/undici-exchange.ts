import type { Dispatcher } from 'undici';
import { BodyQueue } from './body-queue.js';
import { ACCEPTED_ENCODINGS, decompressed } from './decompressed.js';
import type { HttpRequest, HttpResponse } from './http-client.js';

type RawHeaders = Record<string, string | string[] | undefined>;

/** The caller owns timeouts. This goes with each request, since a proxy's pools ignore their agent's. */
export const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

/** What undici's `dispatch` takes for a request. */
export function dispatchOptions(
  origin: string,
  url: URL,
  request: HttpRequest,
): Dispatcher.DispatchOptions {
  const headers: RawHeaders = {
    // Many firewalls turn away a request that names no client, or accepts nothing.
    'user-agent': 'toolyard',
    accept: '*/*',
    'accept-encoding': ACCEPTED_ENCODINGS,
    ...request.headers,
  };
  // As with `fetch`, the URL alone names the host, for TLS too.
  if ('host' in headers) delete headers.host;
  const { method, body } = request;
  return { origin, path: url.pathname + url.search, method, headers, body, ...PATIENT };
}

/** Turns what undici reports of one request into a response, and ends it when the signal aborts. */
export class ResponseHandler implements Dispatcher.DispatchHandler {
  readonly response: Promise<HttpResponse>;
  #resolve!: (response: HttpResponse) => void;
  #reject!: (error: unknown) => void;
  #controller: Dispatcher.DispatchController | undefined;
  #body: BodyQueue | undefined;

  constructor(
    private readonly url: URL,
    private readonly signal: AbortSignal,
  ) {
    this.response = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    signal.addEventListener('abort', this.#abort);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.signal.aborted) this.#abort();
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    status: number,
    raw: RawHeaders,
  ): void {
    if (status < 200) return;
    const headers = new ResponseHeaders(raw);
    this.#body = new BodyQueue(controller, Number(raw['content-length']));
    const encodings = headers.get('content-encoding');
    const body = encodings ? decompressed(this.#body, encodings, this.signal) : this.#body;
    this.#resolve({ ok: status < 300, status, type: 'basic', url: this.url.href, headers, body });
  }

  onResponseData(_: unknown, chunk: Uint8Array): void {
    this.#body?.push(chunk);
  }

  onResponseEnd(): void {
    this.signal.removeEventListener('abort', this.#abort);
    this.#body?.end();
  }

  onResponseError(_: unknown, error: unknown): void {
    this.signal.removeEventListener('abort', this.#abort);
    if (this.#body) this.#body.fail(error);
    else this.#reject(error);
  }

  readonly #abort = (): void => {
    const { reason } = this.signal;
    // There is no controller while the connection is being made.
    this.#controller?.abort(reason);
    this.onResponseError(undefined, reason);
  };
}

/** Headers as undici has parsed them, read as those of a `Response` are. */
class ResponseHeaders {
  constructor(private readonly raw: RawHeaders) {}

  get(name: string): string | null {
    const key = name.toLowerCase();
    const value = Object.hasOwn(this.raw, key) ? this.raw[key] : undefined;
    return (Array.isArray(value) ? value.join(', ') : value)?.trim() ?? null;
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  getSetCookie(): string[] {
    const cookies = this.raw['set-cookie'] ?? [];
    return Array.isArray(cookies) ? cookies : [cookies];
  }
}
