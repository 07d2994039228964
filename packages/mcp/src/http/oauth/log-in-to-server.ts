import {
  type CommonConfig,
  type ConnectContext,
  type ExtensionConfig,
  ToolyardError,
} from '@toolyard/core';
import type { HttpConfig } from '../config.js';
import { openServer } from '../open-server.js';
import type { HttpOptions, OAuthOptions } from '../options.js';
import { challengeOf } from './challenge.js';
import { discover } from './discovery.js';
import { knock } from './knock.js';
import { logIn } from './log-in.js';

/**
 * Logs in whether or not a token is saved. Resolves with false if the server has no login.
 * `awaitUser` is given the extension's `redirect_uri`, and only if there is a login to make.
 */
export async function logInToServer(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
  options: HttpOptions & { extensions?: readonly ExtensionConfig[] },
  awaitUser: (redirectUri: string | undefined) => Promise<OAuthOptions>,
): Promise<boolean> {
  if (Object.keys(config.headers ?? {}).some((name) => /^authorization$/i.test(name))) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The configured Authorization header is sent in place of any login. Remove it to log in.',
    );
  }
  const { anonymous, flows } = await openServer(config, context, options, options.extensions);
  const response = await knock(anonymous, config, context.signal);
  const challenge = challengeOf(response);
  if (response.status !== 401 && !(await discover(flows, challenge)).published) {
    if (response.ok || response.status === 400) return false;
    throw new ToolyardError(
      'START_FAILED',
      `The server answered with HTTP ${response.status} and offers no login. Check uri.`,
    );
  }
  if (flows.endpoint.headers.authorization !== undefined) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The user and password in uri are sent in place of any login. Remove them to log in.',
    );
  }
  const oauth = await awaitUser(flows.endpoint.redirectUri);
  // The redirect has been settled, with any port that was left open.
  const endpoint = { ...flows.endpoint, redirectUri: oauth.redirectUrl };
  await logIn({ ...flows, endpoint }, challenge, oauth);
  return true;
}
