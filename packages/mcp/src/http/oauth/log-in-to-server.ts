import {
  type CommonConfig,
  type ConnectContext,
  type ExtensionConfig,
  ToolyardError,
} from '@toolyard/core';
import type { HttpConfig } from '../config.js';
import { openServer } from '../open-server.js';
import type { HttpOptions } from '../options.js';
import { challengeOf } from './challenge.js';
import type { FlowSetup } from './flow-setup.js';
import { knock } from './knock.js';
import { logIn } from './log-in.js';
import { loadMcpClient } from './mcp-client.js';
import { providerFetch } from './provider-fetch.js';

/** Logs in whether or not a token is saved. Resolves with false if the server has no login. */
export async function logInToServer(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
  options: HttpOptions,
  entries: readonly ExtensionConfig[] | undefined,
): Promise<boolean> {
  if (Object.keys(config.headers ?? {}).some((name) => /^authorization$/i.test(name))) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The configured Authorization header is sent in place of any login. Remove it to log in.',
    );
  }
  const { anonymous, flows } = await openServer(config, context, options, entries);
  const response = await knock(anonymous, config, context.signal);
  if (response.status !== 401 && !(await hasProvider(flows))) {
    if (response.ok || response.status === 400) return false;
    throw new ToolyardError(
      'START_FAILED',
      `The server answered with HTTP ${response.status} and offers no login. Check uri.`,
    );
  }
  await logIn(flows, await challengeOf(response));
  return true;
}

/** Whether a server that has sent no challenge has an OAuth provider all the same. */
async function hasProvider(flows: FlowSetup): Promise<boolean> {
  const { endpoint } = flows;
  const { fetch } = providerFetch(endpoint, flows.fetch);
  const { discoverOAuthServerInfo } = await loadMcpClient();
  const found = await discoverOAuthServerInfo(endpoint.url, { fetchFn: fetch });
  return Boolean(found.resourceMetadata ?? found.authorizationServerMetadata);
}
