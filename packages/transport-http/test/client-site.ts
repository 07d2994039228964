import type { ClientMetadata } from 'oidc-provider';
import { startOidcProvider } from '../../../test-support/oidc-provider.js';
import { type Route, sendJson, serve } from './loopback.js';
import { newMcp } from './mcp-routes.js';

/** A real provider whose clients may only use the grant `client_credentials`. */
export function providerOf(clients: ClientMetadata[]) {
  const only = { grant_types: ['client_credentials'], response_types: [], redirect_uris: [] };
  return startOidcProvider({
    clients: clients.map((client) => ({ ...only, ...client })),
    features: { clientCredentials: { enabled: true } },
  });
}

/** An MCP server that takes only that provider's live tokens for itself. */
export async function clientSite(clients: ClientMetadata[], mcp: Route = newMcp()) {
  const oidc = await providerOf(clients);
  const state = { issuer: oidc.issuer, refusesAll: false, scopeOfCalls: 'read', refusals: 0 };
  const tokens = new Set<{ destroy(): Promise<void> }>();
  /** The client of each call that ran. */
  const callers: unknown[] = [];
  const server = await serve(async (received) => {
    const { request, response, body } = received;
    if (request.url?.startsWith('/.well-known/oauth-protected-resource')) {
      const metadata = { authorization_servers: [state.issuer], scopes_supported: ['read'] };
      return sendJson(response, 200, { ...metadata, resource: server.origin });
    }
    const sent = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const token = await oidc.provider.ClientCredentials.find(sent);
    if (state.refusesAll || token?.aud !== server.origin) {
      state.refusals++;
      return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    }
    tokens.add(token);
    if (!body.includes('tools/call')) return mcp(received);
    if (!token.scopes.has(state.scopeOfCalls)) {
      const challenge = `Bearer error="insufficient_scope", scope="${state.scopeOfCalls}"`;
      return response.writeHead(403, { 'www-authenticate': challenge }).end();
    }
    callers.push(token.clientId);
    return mcp(received);
  });
  const revoke = () => Promise.all([...tokens].map((token) => token.destroy()));
  return { ...oidc, ...server, state, callers, revoke };
}
