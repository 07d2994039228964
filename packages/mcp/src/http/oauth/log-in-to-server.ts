import type { CommonConfig, ConnectContext, ExtensionConfig } from '@toolyard/core';
import type { HttpConfig } from '../config.js';
import { openServer } from '../open-server.js';
import type { HttpOptions, OAuthOptions } from '../options.js';
import { askServer } from './knock.js';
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
  const opened = await openServer(config, context, options, options.extensions);
  const challenge = await askServer(config, opened);
  if (!challenge) return false;
  const { flows } = opened;
  const oauth = await awaitUser(flows.endpoint.redirectUri);
  // The redirect has been settled, with any port that was left open.
  const endpoint = { ...flows.endpoint, redirectUri: oauth.redirectUrl };
  await logIn({ ...flows, endpoint }, challenge, oauth);
  return true;
}
