import { createHash, randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { JsonObject } from '@toolyard/core';
import type { OAuthOptions } from '../src/index.js';
import { type Received, type Route, sendJson, serve } from './loopback.js';
import { newMcp } from './mcp-routes.js';

/** An answer that is not the usual one. A text is sent as it is, and anything else as JSON. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly type = typeof body === 'string' ? 'text/plain' : 'application/json',
  ) {}
}

/** Gives members to put over those of the usual answer, or a whole other answer. */
type Bend<Asked> = (asked: Asked, usual: JsonObject) => JsonObject | Reply | undefined | false;

/** How a provider and its server depart from the specifications. Each may be set at any time. */
export interface Quirks {
  /** The headers of a 401, given the server's origin. */
  challenge?(origin: string): Record<string, string>;
  /** The server's metadata. */
  resource?: Bend<{ server: string; provider: string }>;
  /** The provider's metadata, given the address at which it is looked for. */
  metadata?: Bend<URL>;
  register?: Bend<JsonObject>;
  /** The query with which the browser is sent back. */
  authorize?: Bend<URLSearchParams>;
  /** Refuses a token request before its grant is spent. */
  refuse?(form: URLSearchParams, authorization: string | undefined): Reply | undefined | false;
  token?: Bend<URLSearchParams>;
  /** Takes a client's secret in the form, and not in a header. */
  secretInForm?: boolean;
  /** The server asks for a token only when a tool is called. */
  listsForAnyone?: boolean;
}

function bent<Asked>(bend: Bend<Asked> | undefined, asked: Asked, usual: JsonObject) {
  const change = bend?.(asked, usual);
  return change instanceof Reply ? change : { ...usual, ...change };
}

function reply(response: ServerResponse, answer: JsonObject | Reply, usualStatus = 200): void {
  const { status, body, type } = answer instanceof Reply ? answer : new Reply(usualStatus, answer);
  response.writeHead(status, { 'content-type': type });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** An OAuth 2.1 provider with PKCE and rotating refresh tokens, and an MCP server behind it. */
export async function protectedServer(mcp: Route = newMcp(), quirks: Quirks = {}) {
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
    const refusal = quirks.refuse?.(form, request.headers.authorization);
    if (refusal) return reply(response, refusal);
    const secret = quirks.secretInForm ? (form.get('client_secret') ?? undefined) : basic[1];
    if (!clients.has(id) || clients.get(id) !== secret) {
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
    reply(
      response,
      bent(quirks.token, form, { ...tokens, token_type: 'Bearer', expires_in: 3600 }),
    );
  };

  const provider = await serve((received) => {
    const { request, response, body } = received;
    const { origin } = provider;
    const url = new URL(request.url ?? '', origin);
    const { pathname, searchParams } = url;
    if (pathname === '/token') return token(received);
    if (pathname === '/register') {
      const client_id = `dynamic-${++state.registrations}`;
      clients.set(client_id, undefined);
      const wishes = JSON.parse(body);
      return reply(response, bent(quirks.register, wishes, { ...wishes, client_id }), 201);
    }
    if (pathname === '/authorize') {
      const code = randomUUID();
      codes.set(code, searchParams);
      state.logins.push(searchParams);
      const answer = bent(quirks.authorize, searchParams, {
        code,
        state: searchParams.get('state'),
      });
      const back = new URL(searchParams.get('redirect_uri') ?? '');
      for (const [name, value] of Object.entries(answer)) {
        if (value) back.searchParams.set(name, String(value));
      }
      return response.writeHead(302, { location: back.href }).end();
    }
    const metadata = {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none', 'client_secret_basic'],
    };
    reply(response, bent(quirks.metadata, url, metadata));
  });

  const server = await serve((received) => {
    const { request, response, body } = received;
    if (request.url === '/metadata' || request.url === '/.well-known/oauth-protected-resource') {
      const metadata = { resource: server.origin, authorization_servers: [provider.origin] };
      const origins = { server: server.origin, provider: provider.origin };
      return reply(response, bent(quirks.resource, origins, metadata));
    }
    const challenge = (status: number, rest: string) => {
      const header = `Bearer resource_metadata="${server.origin}/metadata", ${rest}`;
      response
        .writeHead(status, quirks.challenge?.(server.origin) ?? { 'www-authenticate': header })
        .end();
    };
    const granted = access.get(request.headers.authorization?.slice('Bearer '.length) ?? '');
    if (quirks.listsForAnyone && !body.includes('tools/call')) return mcp(received);
    if (!granted) return challenge(401, 'scope="read"');
    if (body.includes('tools/call') && !granted.split(' ').includes(state.callScope)) {
      return challenge(403, `error="insufficient_scope", scope="${state.callScope}"`);
    }
    return mcp(received);
  });

  return { server, provider, state, quirks, clients, access, refresh, uri: server.uri };
}

/** A user who agrees to everything at once. */
export const agreeingUser: OAuthOptions = {
  redirectUrl: 'http://127.0.0.1/callback',
  async authorize(url) {
    return (await fetch(url, { redirect: 'manual' })).headers.get('location') ?? '';
  },
};
