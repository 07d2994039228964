import type { CommonConfig } from '@toolyard/core';
import { discard } from '../network/read-body.js';
import type { ServerFetch } from '../network/server-fetch.js';

/** Sends a request with no token, only to hear the server's challenge. The body is left unread. */
export async function knock(
  anonymous: ServerFetch,
  config: CommonConfig,
  signal: AbortSignal,
): Promise<Response> {
  const headOf = async (request: Omit<Parameters<ServerFetch>[0], 'signal'>) => {
    const response = await anonymous({ ...request, signal });
    await discard(response);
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
