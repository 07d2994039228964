import { constants, generateKeyPairSync, type KeyObject, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { assertionSigner } from './client-assertion.js';

const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
const ec = (namedCurve: string) => generateKeyPairSync('ec', { namedCurve }).privateKey;
const p256 = ec('P-256');
const pem = (key: KeyObject, type: 'pkcs1' | 'pkcs8' | 'sec1' = 'pkcs8') =>
  `${key.export({ type, format: 'pem' })}`;
const signerOf = (saved: string, algorithm?: string) =>
  assertionSigner(saved, { id: 'robot', keyId: undefined, algorithm });

/** The header of an assertion, which must have a good signature. */
async function signedHeader(key: KeyObject, saved: string, algorithm?: string) {
  const sign = await signerOf(saved, algorithm);
  if (typeof sign === 'string') throw new Error(sign);
  const [head = '', claims, signature = ''] = (await sign('https://id.example')).split('.');
  const header = JSON.parse(`${Buffer.from(head, 'base64url')}`);
  const bits = Number(header.alg.slice(2));
  const pss = header.alg.startsWith('PS') && {
    padding: constants.RSA_PKCS1_PSS_PADDING,
    saltLength: bits / 8,
  };
  const isGood = verify(
    bits ? `sha${bits}` : null,
    Buffer.from(`${head}.${claims}`),
    { key, dsaEncoding: 'ieee-p1363', ...pss },
    Buffer.from(signature, 'base64url'),
  );
  expect(isGood).toBe(true);
  return header;
}

const CERTIFICATE = '-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n';
const PARAMETERS = '-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n';
const WAYS: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'by Notepad': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'as a JSON string': (text) => JSON.stringify(text),
  'with spaces for line breaks': (text) => text.replaceAll('\n', ' '),
  'among other blocks': (text) => `Bag Attributes\n  a: 1\n${CERTIFICATE}${PARAMETERS}${text}`,
  'in base64': (text) => btoa(text),
  'without its first and last line': (text) => text.replace(/-----.*/g, ''),
};

test.for(Object.entries(WAYS))('a key that is saved %s signs', async ([, save]) => {
  const forms = [
    [rsa, 'pkcs1'],
    [rsa, 'pkcs8'],
    [p256, 'sec1'],
    [p256, 'pkcs8'],
  ] as const;
  for (const [key, type] of forms) await signedHeader(key, save(pem(key, type)));
});

test('the algorithm follows from the key, unless it is given', async () => {
  const [p384, p521, ed] = [ec('P-384'), ec('P-521'), generateKeyPairSync('ed25519').privateKey];
  expect(await signedHeader(p384, pem(p384, 'sec1'))).toEqual({ alg: 'ES384', typ: 'JWT' });
  expect((await signedHeader(p521, pem(p521, 'sec1'))).alg).toBe('ES512');
  expect((await signedHeader(ed, pem(ed))).alg).toBe('EdDSA');
  expect((await signedHeader(rsa, pem(rsa), 'ps512')).alg).toBe('PS512');
  const jwk = { ...rsa.export({ format: 'jwk' }), kid: 'k1', alg: 'RS384' };
  expect(await signedHeader(rsa, JSON.stringify(jwk))).toMatchObject({ alg: 'RS384', kid: 'k1' });
  await signedHeader(p256, JSON.stringify({ keys: [p256.export({ format: 'jwk' })] }));
  expect(await signerOf(pem(p256), 'RS256')).toContain('signs only with ES256');
});

const locked = { format: 'pem', cipher: 'aes-128-cbc', passphrase: 'word' } as const;

test.for([
  ['passphrase', `${rsa.export({ type: 'pkcs8', ...locked })}`],
  ['passphrase', `${rsa.export({ type: 'pkcs1', ...locked })}`],
  ['public half', CERTIFICATE],
  ['cut short', pem(rsa).slice(0, 27)],
  ['cut short', pem(rsa).replace(/\n.*\n(.*\n-----END)/, '\n$1')],
  ['not an RSA, P-256', pem(ec('secp256k1'), 'sec1')],
  ['name of a file', './keys/robot.pem'],
  ['not a private key', 'hunter22'],
])('an unfit key is explained with "%s"', async ([words, saved = '']) => {
  expect(await signerOf(saved)).toContain(words);
});
