import { createHash, randomUUID } from 'node:crypto';
import type { OAuthOptions } from '../src/index.js';
import { type Received, type Route, sendJson, serve } from './loopback.js';
import { newMcp } from './mcp-routes.js';

/** An OAuth 2.1 provider with PKCE and rotating refresh tokens, and an MCP server behind it. */
export async function protectedServer(mcp: Route = newMcp()) {
  const clients = new Map<string, string | undefined>([['registered', 'client-s3cret']]);
  const codes = new Map<string, URLSearchParams>();
  const access = new Map<string, string>();
  const refresh = new Map<string, string>();
  const state = {
    logins: [] as URLSearchParams[],
    registrations: 0,
    refreshes: 0,
    /** The scope that calls need; listing needs only a token. */
    callScope: 'read',
    /** Runs before a token request, and answers it if it resolves with true. */
    beforeToken: async (_received: Received): Promise<unknown> => false,
  };

  const token = async (received: Received) => {
    if (await state.beforeToken(received)) return;
    const { request, response, body } = received;
    const form = new URLSearchParams(body);
    const basic = atob(request.headers.authorization?.slice('Basic '.length) ?? '').split(':');
    const id = form.get('client_id') ?? basic[0] ?? '';
    if (!clients.has(id) || clients.get(id) !== basic[1]) {
      return sendJson(response, 401, { error: 'invalid_client' });
    }
    let scope: string | null | undefined;
    if (form.get('grant_type') === 'refresh_token') {
      state.refreshes++;
      scope = refresh.get(form.get('refresh_token') ?? '');
      refresh.delete(form.get('refresh_token') ?? '');
    } else {
      const login = codes.get(form.get('code') ?? '');
      const proof = createHash('sha256').update(form.get('code_verifier') ?? '');
      if (login?.get('code_challenge') === proof.digest('base64url')) scope = login.get('scope');
    }
    if (!scope) return sendJson(response, 400, { error: 'invalid_grant' });
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID() };
    access.set(tokens.access_token, scope);
    refresh.set(tokens.refresh_token, scope);
    sendJson(response, 200, { ...tokens, token_type: 'Bearer', expires_in: 3600 });
  };

  const provider = await serve((received) => {
    const { request, response, body } = received;
    const { origin } = provider;
    const { pathname, searchParams } = new URL(request.url ?? '', origin);
    if (pathname === '/token') return token(received);
    if (pathname === '/register') {
      const client_id = `dynamic-${++state.registrations}`;
      clients.set(client_id, undefined);
      return sendJson(response, 201, { ...JSON.parse(body), client_id });
    }
    if (pathname === '/authorize') {
      const code = randomUUID();
      codes.set(code, searchParams);
      state.logins.push(searchParams);
      const answer = new URLSearchParams({ code, state: searchParams.get('state') ?? '' });
      return response
        .writeHead(302, { location: `${searchParams.get('redirect_uri')}?${answer}` })
        .end();
    }
    sendJson(response, 200, {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none', 'client_secret_basic'],
    });
  });

  const server = await serve((received) => {
    const { request, response, body } = received;
    if (request.url === '/metadata') {
      const metadata = { resource: server.origin, authorization_servers: [provider.origin] };
      return sendJson(response, 200, metadata);
    }
    const challenge = (status: number, rest: string) => {
      const header = `Bearer resource_metadata="${server.origin}/metadata", ${rest}`;
      response.writeHead(status, { 'www-authenticate': header }).end();
    };
    const granted = access.get(request.headers.authorization?.slice('Bearer '.length) ?? '');
    if (!granted) return challenge(401, 'scope="read"');
    if (body.includes('tools/call') && !granted.split(' ').includes(state.callScope)) {
      return challenge(403, `error="insufficient_scope", scope="${state.callScope}"`);
    }
    return mcp(received);
  });

  return { server, provider, state, clients, access, refresh, uri: server.uri };
}

/** A user who agrees to everything at once. */
export const agreeingUser: OAuthOptions = {
  redirectUrl: 'http://127.0.0.1/callback',
  async authorize(url) {
    return (await fetch(url, { redirect: 'manual' })).headers.get('location') ?? '';
  },
};
