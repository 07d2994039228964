import type { CommonConfig, ConnectContext, ExtensionConfig } from '@toolyard/core';
import type { HttpConfig } from './config.js';
import { resolveEndpoint } from './endpoint.js';
import { openNetwork } from './network/open-network.js';
import { type ServerFetch, serverFetch } from './network/server-fetch.js';
import { Authorizer } from './oauth/authorizer.js';
import type { FlowSetup } from './oauth/flow-setup.js';
import { CALLER_ADVICE, isCallers, loginAdvice } from './oauth/login-advice.js';
import { SavedLogin } from './oauth/saved-login.js';
import type { HttpOptions } from './options.js';

/** The ways to one server: with no token, through its OAuth flows, and with a token. */
export interface OpenServer {
  anonymous: ServerFetch;
  flows: FlowSetup;
  authorizer: Authorizer;
}

/** Sets up the way to one server, without sending anything. It ends with the connection. */
export async function openServer(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
  options: HttpOptions,
  entries?: readonly ExtensionConfig[],
): Promise<OpenServer> {
  const endpoint = resolveEndpoint(config, context);
  const network = await openNetwork(endpoint, context, options.fetch);
  const { fetch } = network;
  const advice = isCallers(context)
    ? CALLER_ADVICE
    : loginAdvice(config.type, options.loginCommand);
  // The handler shows its page to whoever sits at the host, whose account is not the caller's.
  const oauth = options.oauth?.authorize && !isCallers(context) ? options.oauth : undefined;
  const saved = new SavedLogin(endpoint, context, advice, entries);
  const flows = { endpoint, writtenUri: config.uri, context, fetch, saved, advice, oauth };
  const anonymous = serverFetch(endpoint, network);
  const authorizer = new Authorizer({ endpoint, context, flows, anonymous });
  return { anonymous, flows, authorizer };
}
