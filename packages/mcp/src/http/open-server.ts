import type { CommonConfig, ConnectContext, ExtensionConfig } from '@toolyard/core';
import type { HttpConfig } from './config.js';
import { resolveEndpoint } from './endpoint.js';
import { openNetwork } from './network/open-network.js';
import { type ServerFetch, serverFetch } from './network/server-fetch.js';
import { Authorizer } from './oauth/authorizer.js';
import type { FlowSetup } from './oauth/flow-setup.js';
import { loginAdvice } from './oauth/login-advice.js';
import { SavedLogin } from './oauth/saved-login.js';
import type { HttpOptions } from './options.js';

/** Sets up the way to one server, without sending anything. It ends with the connection. */
export async function openServer(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
  options: HttpOptions,
  entries?: readonly ExtensionConfig[],
): Promise<{ anonymous: ServerFetch; flows: FlowSetup; authorizer: Authorizer }> {
  const endpoint = resolveEndpoint(config, context);
  const fetch = await openNetwork(endpoint, context, options.fetch);
  const advice = loginAdvice(config.type, options.loginCommand);
  const saved = new SavedLogin(endpoint, context, advice, entries);
  const flows = { endpoint, context, fetch, saved, advice, oauth: options.oauth };
  const anonymous = serverFetch(endpoint, fetch);
  const authorizer = new Authorizer({ endpoint, context, flows, anonymous });
  return { anonymous, flows, authorizer };
}
