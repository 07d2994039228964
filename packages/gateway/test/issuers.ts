import { exportJWK, generateKeyPair, type JWTHeaderParameters, SignJWT } from 'jose';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import type { OidcOptions, ServeHttpOptions } from '../src/index.js';
import { listening, managerOfTools, post } from './gateways.js';

export const AUDIENCE = 'https://tools.example/mcp';

export async function newKey(kid: string | undefined) {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** A provider that publishes keys, and signs whatever a test likes. */
export async function startIssuer(path = '', metadataAt = '/.well-known/openid-configuration') {
  const first = await newKey('first');
  const state = { keys: [first], isDown: false, keyReads: 0 };
  const origin: string = await serveOnLoopback(({ url }, response) => {
    if (state.isDown) return response.writeHead(502).end('<h1>Bad gateway</h1>');
    if (url === metadataAt)
      return response.end(JSON.stringify({ issuer: origin + path, jwks_uri: `${origin}/keys` }));
    if (url !== '/keys') return response.writeHead(404).end();
    state.keyReads++;
    return response.end(JSON.stringify({ keys: state.keys.map(({ jwk }) => jwk) }));
  });
  const issuer = origin + path;
  const claimsOf = (claims: object = {}) => ({
    iss: issuer,
    aud: AUDIENCE,
    sub: 'u1',
    exp: Date.now() / 1000 + 7200,
    ...claims,
  });
  const sign = (claims?: object, header?: Partial<JWTHeaderParameters>, key = first) =>
    new SignJWT(claimsOf(claims))
      .setProtectedHeader({ alg: 'ES256', kid: key.kid, ...header })
      .sign(key.privateKey);
  return { issuer, state, claimsOf, sign };
}

/** A gateway for this provider, whose tool `s__who` answers with its caller. */
export async function guardedBy(
  oidc: Partial<OidcOptions> & { issuer: string },
  options: ServeHttpOptions = {},
) {
  const manager = await managerOfTools(
    [{ name: 'who', inputSchema: { type: 'object' } }],
    (_name, _args, { caller }) => ({ content: [{ type: 'text', text: JSON.stringify(caller) }] }),
  );
  const errors: unknown[] = [];
  const { url } = await listening(manager, {
    oidc: { audience: AUDIENCE, ...oidc },
    onError: (error) => errors.push(error),
    ...options,
  });
  async function ask(token?: string) {
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    const answer = await post(url, 'tools/call', { name: 's__who' }, headers);
    return {
      status: answer.status,
      challenge: answer.headers.get('www-authenticate'),
      caller: answer.result && JSON.parse(answer.result.content[0].text),
    };
  }
  return { url, manager, errors, ask };
}
