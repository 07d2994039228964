import { isJsonObject, type JsonObject } from '@toolyard/core';

export type KeyKind = 'RSA' | 'P-256' | 'P-384' | 'P-521' | 'Ed25519';

/** A private key in one of the two forms that WebCrypto imports. */
export type PrivateKey = { kind: KeyKind } & (
  | { pkcs8: Uint8Array<ArrayBuffer> }
  | { jwk: JsonObject }
);

/** The DER of the object identifier by which each kind of key is known, in hex. */
const OIDS: readonly (readonly [KeyKind, string])[] = [
  ['RSA', '06092a864886f70d010101'],
  ['P-256', '06082a8648ce3d030107'],
  ['P-384', '06052b81040022'],
  ['P-521', '06052b81040023'],
  ['Ed25519', '06032b6570'],
];
const RSA_ALGORITHM = '06092a864886f70d0101010500';
const EC_OID = '06072a8648ce3d0201';
/** After the version, PKCS #8 has a sequence, PKCS #1 an integer and SEC 1 a string of bytes. */
const DER_START = /^30(?:[0-7].|81..|82....)02010[01](30|02|04)/;
const PEM = /-----BEGIN (?:RSA |EC )?PRIVATE KEY-----([^-]+)-----END/;
const OTHER_KIND = 'is not an RSA, P-256, P-384, P-521 or Ed25519 key. Make one of those.';

const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [
    /BEGIN ENCRYPTED|Proc-Type: *4,ENCRYPTED/,
    'is protected by a passphrase. Save what "openssl pkey -in FILE" prints.',
  ],
  [
    /BEGIN OPENSSH/,
    'is in the format of OpenSSH. Convert a copy with "ssh-keygen -p -m PKCS8 -f FILE".',
  ],
  [/BEGIN (RSA |EC )?PRIVATE KEY/, 'is cut short or damaged. Save the whole file, with all lines.'],
  [/PUBLIC KEY-|CERTIFICATE-|"kty"/, 'holds only the public half of a key. Give the private one.'],
  [/\.(pem|key|p8|json)$/i, "is the name of a file. Give the file's contents."],
];

/**
 * Reads PEM, also on one line or among certificates, a JWK, or either in base64. For anything else it
 * gives the rest of a sentence that says what is wrong, and quotes nothing.
 */
export function readPrivateKey(saved: string): PrivateKey | string {
  const given = saved.trim().replace(/^(["'])(.*)\1$/s, '$2');
  const decoded = fromBase64(given);
  const text = decoded && /-----BEGIN|^\s*\{/.test(decoded) ? decoded : given;
  const jwk = jwkIn(text);
  if (jwk) {
    const kind = OIDS.find(([name]) => name === (jwk.crv ?? jwk.kty))?.[0];
    return kind ? { kind, jwk } : OTHER_KIND;
  }
  const der = fromBase64(PEM.exec(text)?.[1] ?? text) ?? '';
  const hex = Array.from(der, (byte) => hexOf(byte.charCodeAt(0))).join('');
  const form = DER_START.exec(hex)?.[1];
  if (!form) {
    const mistake = MISTAKES.find(([sign]) => sign.test(text))?.[1];
    return mistake ?? 'is not a private key. Give one as PEM or as a JWK.';
  }
  if (form === '02') return { kind: 'RSA', pkcs8: bytesOf(asPkcs8(RSA_ALGORITHM, hex)) };
  const [kind, oid] = OIDS.find(([, known]) => hex.includes(known)) ?? [];
  if (!kind) return OTHER_KIND;
  return { kind, pkcs8: bytesOf(form === '04' ? asPkcs8(EC_OID + oid, hex) : hex) };
}

function jwkIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const keys = isJsonObject(value) ? [value.keys ?? value].flat() : [];
    return keys.filter(isJsonObject).find((key) => key.d);
  } catch {
    return undefined; // It is not JSON.
  }
}

/** In a variable, line breaks often become spaces or the two characters `\n`. */
function fromBase64(text: string): string | undefined {
  try {
    return atob(text.replace(/\\+[rn]|\s/g, ''));
  } catch {
    return undefined; // It is not base64.
  }
}

function asPkcs8(algorithm: string, key: string): string {
  return element('30', `020100${element('30', algorithm)}${element('04', key)}`);
}

function element(tag: string, content: string): string {
  const size = content.length / 2;
  const length = hexOf(size);
  return tag + (size < 0x80 ? '' : hexOf(0x80 + length.length / 2)) + length + content;
}

function hexOf(value: number): string {
  const digits = value.toString(16);
  return digits.length % 2 === 0 ? digits : `0${digits}`;
}

function bytesOf(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
