import { type ConnectContext, isJsonObject, type JsonObject } from '@toolyard/core';
import { isSecret, isSecretName, Redactor } from '@toolyard/core/secrets';
import { findReferences } from '@toolyard/core/variables';
import { readCallHeaders, resolveHeaders, resolveUrl } from '@toolyard/sdk/http';
import type { OpenApiConfig } from '../config.js';

import { References } from '../description/references.js';
import { invalidConfig } from '../errors.js';
import type { Parameter } from '../operations/operation.js';
import { percentEncode } from './styles.js';

/** An argument in one of these could pass for a credential, or turn the request into another. */
const NEVER_AN_ARGUMENT =
  /^(authorization|cookie|accept-encoding|x-(http-)?method(-override)?|x-(original|rewrite)-url|x-forwarded-host)$/i;

/** What an entry sends whatever its description says. */
export interface EntryAccess {
  /** The entry's `uri`. */
  server: URL | undefined;
  /** By name in lower case. */
  headers: Readonly<Record<string, string>>;
  /** Knows the secrets that no result may show. */
  secrets: Redactor;
}

export interface Credential {
  in: 'header' | 'query' | 'cookie';
  /** In lower case for a header. */
  name: string;
  value: string;
}

export interface Access extends EntryAccess {
  /** By the name of their security scheme. */
  credentials: ReadonlyMap<string, Credential>;
}

export function readAccess(config: OpenApiConfig, context: ConnectContext): EntryAccess {
  const secrets = new Redactor();
  const names = { field: 'uri', example: 'https://api.example.com/v1' };
  const address =
    config.uri === undefined ? undefined : resolveUrl(context.expand(config.uri), context, names);
  const headers = { ...address?.headers, ...resolveHeaders(config.headers ?? {}, context) };
  // Less is masked than in errors, since a header such as a tenant's id is also data in results.
  concealSecrets([...Object.entries(headers), ...(address?.url.searchParams ?? [])], secrets);
  for (const text of [config.uri ?? '', ...Object.values(config.headers ?? {})]) {
    for (const { name, source } of findReferences(text, 'all')) {
      const value = context.expand(`\${${source === 'caller' ? 'caller' : 'env'}:${name}:-}`);
      if (isSecretName(name, value)) secrets.conceal(value);
    }
  }
  return { server: address?.url, headers, secrets };
}

/** The entry's secrets, with those among the headers of one call. */
export function secretsOf({ secrets }: Access, callHeaders: Record<string, string>): Redactor {
  const own = Object.entries(callHeaders).filter(([name, value]) => isSecret(name, value));
  if (own.length === 0) return secrets;
  const inner = secrets.inner('');
  concealSecrets(own, inner);
  return inner;
}

function concealSecrets(values: readonly [string, string][], secrets: Redactor): void {
  for (const [name, value] of values) {
    if (!isSecretName(name, value) || /idempotency/i.test(name)) continue;
    const token = value.replace(/^\w+ +/, '');
    const password = /^basic /i.test(value)
      ? passwordOf(Buffer.from(token, 'base64').toString())
      : '';
    const cookies = name === 'cookie' ? cookiesIn(value).map(([, text]) => text) : [];
    for (const form of [value, token, password, ...cookies.filter(({ length }) => length >= 8)])
      secrets.conceal(form);
  }
}

/** Some APIs take their key as the user, with no password. */
function passwordOf(login: string): string {
  const colon = login.indexOf(':');
  return login.slice(colon + 1) || login.slice(0, colon);
}

function cookiesIn(header = ''): [name: string, value: string][] {
  return Array.from(header.matchAll(/([^=;\s]+)=([^;]*)/g), ([, name = '', value = '']) => [
    name,
    value,
  ]);
}

/** Finds out from the description where each of the entry's `credentials` goes. */
export function readCredentials(
  config: OpenApiConfig,
  document: JsonObject,
  { secrets }: EntryAccess,
  context: ConnectContext,
): Map<string, Credential> {
  const declared = isJsonObject(document.components) && document.components.securitySchemes;
  const schemes = new Map(Object.entries(isJsonObject(declared) ? declared : {}));
  const credentials = new Map<string, Credential>();
  for (const [key, written] of Object.entries(config.credentials ?? {})) {
    const value = context.expand(written).trim();
    const scheme = new References(document).find(schemes.get(key));
    if (!scheme) {
      const known = [...schemes.keys()].join(', ');
      throw invalidConfig(
        `credentials names "${key}", but the description has no such security scheme. ${known ? `It has: ${known}.` : 'Use headers.'}`,
      );
    }
    // `${TOKEN:-}` stands for a credential that may be absent.
    if (value === '') continue;
    const credential = credentialOf(key, scheme, value);
    const isBasic = credential.in === 'header' && credential.value.startsWith('Basic ');
    const forms = [value, credential.value.replace(/^\w+ +/, ''), isBasic ? passwordOf(value) : ''];
    for (const form of [...forms, ...forms.map(percentEncode)]) {
      context.conceal(form);
      secrets.conceal(form);
    }
    credentials.set(key, checked(key, credential));
  }
  return credentials;
}

function credentialOf(key: string, scheme: JsonObject, value: string): Credential {
  const { type, name, in: place } = scheme;
  const authorization = (text: string) =>
    ({ in: 'header', name: 'authorization', value: text }) as const;
  if (type === 'apiKey' && typeof name === 'string') {
    if (place === 'header') return { in: place, name: name.toLowerCase(), value };
    if (place === 'query' || place === 'cookie') return { in: place, name, value };
  }
  const kind = String(type === 'http' ? scheme.scheme : type).toLowerCase();
  if (['bearer', 'oauth2', 'openidconnect'].includes(kind))
    return authorization(`Bearer ${value.replace(/^bearer +/i, '')}`);
  if (kind !== 'basic') {
    throw invalidConfig(
      `The security scheme "${key}" is not a key, a bearer token or basic authentication. If a header can satisfy it, give that in headers.`,
    );
  }
  if (!value.includes(':')) throw invalidConfig(`Write credentials.${key} as USER:PASSWORD.`);
  return authorization(`Basic ${Buffer.from(value).toString('base64')}`);
}

function checked(key: string, credential: Credential): Credential {
  const { in: place, name, value } = credential;
  const fits =
    place === 'query' ||
    (place === 'header' ? canBeSent(name, value) : /^[!-:<-~]+$/.test(`${name}=${value}`));
  if (fits) return credential;
  throw invalidConfig(
    `credentials.${key} cannot be sent as the ${place} ${name}. Look for a line break or another character that was pasted in with it.`,
  );
}

function canBeSent(name: string, value: string): boolean {
  try {
    return readCallHeaders({ [name]: value }) !== undefined;
  } catch {
    return false;
  }
}

/** Whether the entry or the connection decides this parameter, so that no argument may. */
export function isFixed(
  access: Access,
  server: URL,
  place: Parameter['in'],
  name: string,
): boolean {
  if (place === 'path') return false;
  // Some servers do not tell names apart by case, or a header's dashes from underscores.
  const same = (other: string) => folded(other) === folded(name);
  for (const credential of access.credentials.values())
    if (credential.in === place && same(credential.name)) return true;
  if (place === 'query') return server.search !== '' && [...server.searchParams.keys()].some(same);
  if (place === 'cookie') return cookiesIn(access.headers.cookie).some(([other]) => same(other));
  return (
    Object.keys(access.headers).some(same) ||
    NEVER_AN_ARGUMENT.test(folded(name)) ||
    !canBeSent(name, '')
  );
}

function folded(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/**
 * The schemes of the first requirement that the entry can meet. If it can meet none, it sends what it
 * has of them, since `headers` may hold the rest. A description that states no requirement gets all.
 */
export function schemesFor({ credentials }: Access, security: unknown): string[] {
  if (credentials.size === 0 || !Array.isArray(security)) return [...credentials.keys()];
  const has = (name: string) => credentials.has(name);
  const options = security.filter(isJsonObject).map((requirement) => Object.keys(requirement));
  const best =
    options.find((names) => names.length > 0 && names.every(has)) ??
    options.find((names) => names.some(has));
  return best?.filter(has) ?? [];
}
