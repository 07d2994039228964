import { type ConnectContext, ToolyardError } from '@toolyard/core';
import type { OAuthOptions } from '../http/options.js';
import { type Listening, loopbackCallback } from './loopback-callback.js';

/** How the user gets to the provider's page, and how its answer gets back. */
export interface WayBackOptions {
  /** Shows the provider's page to the user, or opens it. It is always an http or https URL. */
  open(url: URL): unknown;
  /**
   * The port to listen on. Default: that of `redirect_uri`, or else any free one. For a
   * `redirect_uri` on another machine, it is the port to which that forwards.
   */
  port?: number;
  /**
   * Asks the user for the address at which their browser ended, when `redirect_uri` is not on this
   * machine and no `port` is given. Default: such a login is `CONFIG_INVALID`.
   */
  askAddress?(request: { signal: AbortSignal }): Promise<string>;
}

const LOOPBACK =
  /^(http:\/\/(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|\[::1\]))(?::(\d+))?([/?].*)?$/i;

/** Gets ready for the answer to a login, at the extension's `redirect_uri` if it has one. */
export async function wayBack(
  redirectUri: string | undefined,
  { open, port, askAddress }: WayBackOptions,
  context: ConnectContext,
): Promise<OAuthOptions> {
  const listening = listeningFor(redirectUri, port);
  if (listening) return loopbackCallback(listening, open, context);
  if (!askAddress || redirectUri === undefined) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `redirect_uri is ${redirectUri}, where the answer to a login cannot be received. Register one like http://localhost:8080/callback with the provider and set that. Or give the local port to which it forwards, or log in where you can be asked to paste the address.`,
    );
  }
  return {
    redirectUrl: redirectUri,
    async authorize(url, { signal }) {
      await open(url);
      return (await askAddress({ signal })).trim();
    },
  };
}

function listeningFor(uri: string | undefined, port: number | undefined): Listening | undefined {
  const anywhere = { hosts: ['127.0.0.1'], port: port ?? 0, advice: 'Choose another port.' };
  if (uri === undefined) {
    return { ...anywhere, redirectUrl: (found) => `http://127.0.0.1:${found}/callback` };
  }
  const [, start, written, rest = ''] = LOOPBACK.exec(uri) ?? [];
  if (!start) return port ? { ...anywhere, redirectUrl: () => uri } : undefined;
  if (port && Number(written) && port !== Number(written)) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `The port ${port} is not the one in redirect_uri, ${uri}. Leave it out, or change redirect_uri.`,
    );
  }
  const { hostname } = new URL(uri);
  const isExact = written === undefined ? !port : Number(written) > 0;
  return {
    // Browsers differ in which of the two they try first.
    hosts: hostname.endsWith('localhost') ? ['127.0.0.1', '::1'] : [hostname.replace(/[[\]]/g, '')],
    port: port || Number(written ?? 80),
    redirectUrl: (found) => (isExact ? uri : `${start}:${found}${rest}`),
    advice:
      'Free that port, or set redirect_uri to another that the provider allows. If it allows any, write the port as 0.',
  };
}
