import { type KeyKind, readPrivateKey } from './private-key.js';
import { textOf } from './provider-client.js';

/** Long enough for a clock that is a few minutes slow, and short enough for every provider. */
const LIFETIME_S = 300;

/** The algorithms of each kind of key, its default first. */
const ALGORITHMS: Readonly<Record<KeyKind, readonly [string, ...string[]]>> = {
  RSA: ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'],
  'P-256': ['ES256'],
  'P-384': ['ES384'],
  'P-521': ['ES512'],
  Ed25519: ['EdDSA', 'Ed25519'],
};

/** Signs a new JWT by which a client proves to `audience` who it is (RFC 7523). */
export type SignAssertion = (audience: string) => Promise<string>;

/** Gives what signs with the `saved` key, or the rest of a sentence that says why it cannot. */
export async function assertionSigner(
  saved: string,
  client: { id: string; keyId: string | undefined; algorithm: string | undefined },
): Promise<SignAssertion | string> {
  const read = readPrivateKey(saved);
  if (typeof read === 'string') return read;
  const stated = 'jwk' in read ? read.jwk : {};
  const possible = ALGORITHMS[read.kind];
  const wanted = client.algorithm ?? textOf(stated.alg) ?? possible[0];
  const alg = possible.find((name) => name.toLowerCase() === wanted.toLowerCase());
  if (!alg) {
    return `is a key of the kind ${read.kind}, which signs only with ${possible.join(', ')}. Set private_key_algorithm to match.`;
  }
  const parameters = parametersOf(alg, read.kind);
  const { subtle } = crypto;
  const [imported] = await Promise.allSettled([
    'jwk' in read
      ? subtle.importKey('jwk', { ...read.jwk, alg: undefined }, parameters, false, ['sign'])
      : subtle.importKey('pkcs8', read.pkcs8, parameters, false, ['sign']),
  ]);
  if (imported.status === 'rejected') return 'is cut short or damaged. Save the whole key again.';
  const header = { alg, typ: 'JWT', kid: client.keyId ?? textOf(stated.kid) };
  return async (aud) => {
    const iat = Math.floor(Date.now() / 1000);
    const jti = crypto.randomUUID();
    const claims = { iss: client.id, sub: client.id, aud, jti, iat, exp: iat + LIFETIME_S };
    const signed = [header, claims].map((part) => base64Url(utf8(JSON.stringify(part)))).join('.');
    const signature = await subtle.sign(parameters, imported.value, utf8(signed));
    return `${signed}.${base64Url(new Uint8Array(signature))}`;
  };
}

/** WebCrypto takes from these what it needs, both to import a key and to sign. */
function parametersOf(alg: string, kind: KeyKind) {
  if (kind === 'Ed25519') return { name: kind };
  const bits = Number(alg.slice(2));
  const hash = `SHA-${bits}`;
  if (kind !== 'RSA') return { name: 'ECDSA', namedCurve: kind, hash };
  return {
    name: alg.startsWith('PS') ? 'RSA-PSS' : 'RSASSA-PKCS1-v1_5',
    hash,
    saltLength: bits / 8,
  };
}

function utf8(text: string) {
  return new TextEncoder().encode(text);
}

function base64Url(bytes: Uint8Array): string {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
