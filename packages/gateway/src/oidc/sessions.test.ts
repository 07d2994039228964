import {
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signIn, startOidcProvider } from '../../../../test-support/oidc-provider.js';
import { freePort } from '../../../../test-support/redis-server.js';
import { clientOf } from '../../test/gateways.js';
import { guardedBy, startIssuer } from '../../test/issuers.js';

/** What a stock client needs to log in: a place to keep things, and a user. It knows no provider. */
function user(name: string) {
  const kept = new Map();
  const keep = (key: string) => (value: unknown) => void kept.set(key, value);
  const redirectUrl = 'http://127.0.0.1:1/back';
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.get('client'),
    saveClientInformation: keep('client'),
    tokens: () => kept.get('tokens'),
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.get('verifier'),
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.get('discovery'),
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: async (url) => keep('back')(await signIn(url, { user: name })),
  };
  return { authProvider, answer: (): URLSearchParams => kept.get('back').searchParams };
}

test.for(['modern', 'legacy'] as const)(
  'a stock %s client finds the real provider and logs in',
  async (era) => {
    const { issuer } = await startOidcProvider({ tokenFormat: 'jwt' });
    const port = await freePort();
    const audience = `http://127.0.0.1:${port}/mcp`;
    await guardedBy({ issuer, audience, scopes: ['read'] }, { port });
    const { authProvider, answer } = user('u1');
    const pipe = () => new StreamableHTTPClientTransport(new URL(audience), { authProvider });
    const first = pipe();
    await expect(clientOf(era, first)).rejects.toThrow(UnauthorizedError);
    await first.finishAuth(answer());
    expect(await (await clientOf(era, pipe())).text('s__who')).toBe('{"id":"u1"}');
  },
);

test('a stream ends with its token, and only a new token of its caller resumes the session', async () => {
  const { issuer, sign } = await startIssuer();
  const { url, errors } = await guardedBy({ issuer });
  const session: Record<string, string> = {};
  const send = (token: string, method?: string, params?: object) =>
    fetch(url, {
      headers: { ...session, authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      ...(method && {
        method: 'POST',
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
      }),
    });
  const opened = await send(await sign(), 'initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  session['mcp-session-id'] = `${opened.headers.get('mcp-session-id')}`;
  // While the date stands still the token stays good, so only its own timer can end the stream.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const endsAt = Date.now() + 100;
  const brief = await sign({ exp: endsAt / 1000 });
  const stream = await send(brief);
  expect(stream.status).toBe(200);
  await stream.text();
  vi.setSystemTime(endsAt + 1);
  expect((await send(brief, 'ping')).status).toBe(401);
  expect((await send(await sign({ sub: 'u2' }), 'ping')).status).toBe(404);
  expect((await send(await sign(), 'ping')).status).toBe(200);
  expect(errors).toEqual([]);
});
