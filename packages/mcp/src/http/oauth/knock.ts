import { type CommonConfig, ToolyardError } from '@toolyard/core';
import type { HttpResponse } from '@toolyard/sdk/http';
import type { HttpConfig } from '../config.js';
import { discardBody } from '../network/read-body.js';
import type { ServerFetch } from '../network/server-fetch.js';
import type { OpenServer } from '../open-server.js';
import { type Challenge, challengeOf } from './challenge.js';
import { discover } from './discovery.js';

/** What the server wants of a login. Resolves with nothing if it has no login. */
export async function askServer(
  config: HttpConfig & CommonConfig,
  { anonymous, flows }: OpenServer,
): Promise<Challenge | undefined> {
  if (flows.endpoint.grant) {
    const message = `"${config.name}" needs no login: with grant: client_credentials it gets its own token when it is used.`;
    throw new ToolyardError('CONFIG_INVALID', message, { callerMessage: message });
  }
  if (Object.keys(config.headers ?? {}).some((name) => /^authorization$/i.test(name))) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'The configured Authorization header is sent in place of any login. Remove it to log in.',
    );
  }
  const response = await knock(anonymous, config, flows.context.signal);
  const challenge = challengeOf(response);
  if (response.status !== 401 && !(await discover(flows, challenge)).published) {
    if (response.ok || response.status === 400) return undefined;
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
  return challenge;
}

/** Sends a request with no token, only to hear the server's challenge. The body is left unread. */
async function knock(
  anonymous: ServerFetch,
  config: CommonConfig,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const headOf = async (request: Omit<Parameters<ServerFetch>[0], 'signal'>) => {
    const response = await anonymous({ ...request, signal });
    await discardBody(response);
    return response;
  };
  const stream = () => headOf({ method: 'GET', headers: { accept: 'text/event-stream' } });
  if (config.type === 'legacy_sse') return stream();
  // This request begins no session.
  const posted = await headOf({
    method: 'POST',
    headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list' }),
  });
  const mayFallBack = 'sse_fallback' in config && config.sse_fallback === true;
  if (!mayFallBack || ![400, 404, 405].includes(posted.status)) return posted;
  const streamed = await stream();
  return streamed.ok || streamed.status === 401 ? streamed : posted;
}
