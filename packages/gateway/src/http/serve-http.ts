import type { ExtensionManager } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import type { ServeHttpOptions } from '../options.js';
import { Service } from '../service.js';

const loadFront = lazyImport(() => import('./http-front.js'));

/** A gateway that is listening. */
export interface HttpGateway extends AsyncDisposable {
  /** Where MCP is served. */
  readonly url: string;
  /** Stops listening, and resolves when the requests in flight have been answered. The manager stays open. */
  close(): Promise<void>;
}

/** Serves a manager at `/mcp` to clients of any revision, with `/healthz`, `/readyz` and `/metrics`. */
export async function serveHttp(
  manager: ExtensionManager,
  options: ServeHttpOptions = {},
): Promise<HttpGateway> {
  // It brings the MCP SDK, which stdio has no need of.
  const { HttpFront } = await loadFront();
  const service = new Service(manager, options);
  try {
    const front = new HttpFront(service, options);
    options.onReloadable?.((settings) => front.prepare(settings));
    const close = () => front.close();
    return { url: await front.listen(), close, [Symbol.asyncDispose]: close };
  } catch (error) {
    service.close();
    throw error;
  }
}
