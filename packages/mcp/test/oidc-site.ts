import { type OidcOptions, startOidcProvider } from '../../../test-support/oidc-provider.js';
import { type Route, sendJson, serve } from '../../transport-http/test/loopback.js';
import { newMcp } from '../../transport-http/test/mcp-routes.js';

/**
 * An MCP server that takes only the real provider's live tokens for itself, with the scope `read`.
 * A call that has "change" in it needs `write` too.
 */
export async function siteBehind(options?: OidcOptions, mcp: Route = newMcp()) {
  const oidc = await startOidcProvider(options);
  const users = new Set<string>();
  /** Whose token each call of a tool came with. */
  const calls: string[] = [];
  const named = { issuer: oidc.issuer };
  const server = await serve(async (received) => {
    const { request, response, body } = received;
    if (request.url === '/.well-known/oauth-protected-resource/mcp') {
      const metadata = { authorization_servers: [named.issuer], scopes_supported: ['read'] };
      return sendJson(response, 200, { ...metadata, resource: server.uri });
    }
    const token = await oidc.tokenOf(request.headers.authorization);
    if (token?.aud !== server.uri || !token.scopes.has('read')) {
      return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    }
    const isCall = body.includes('tools/call');
    if (isCall && body.includes('change') && !token.scopes.has('write')) {
      const challenge = 'Bearer error="insufficient_scope", scope="write"';
      return response.writeHead(403, { 'www-authenticate': challenge }).end();
    }
    users.add(token.accountId);
    if (isCall) calls.push(token.accountId);
    return mcp(received);
  });
  return { ...oidc, users, calls, named, uri: server.uri };
}
