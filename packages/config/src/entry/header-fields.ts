import type { ExtensionConfig } from '@toolyard/core';
import { isClient } from '../dialects/clients.js';
import { input } from '../dialects/placeholders.js';
import { quote } from '../problems.js';
import { child } from '../syntax/tree.js';
import type { Fields } from './fields.js';
import { warnOfNestedKeys } from './unknown-keys.js';

/** Reads every way of giving a header. Codex names variables for them, and these count as secrets. */
export function headerFields(fields: Fields): Partial<ExtensionConfig> {
  const written = fields.map(['headers', 'http_headers'], 'setting');
  const named = Object.entries(fields.map(['env_http_headers']) ?? {});
  const headers = new Map(named.map(([header, name]) => [header, `\${env:${name}}`]));
  const names = named.map(([, name]) => name);
  const token = fields.text(['bearer_token'], 'setting');
  const tokenName = fields.text(['bearer_token_env_var']);
  if (tokenName) names.push(tokenName);
  if (tokenName || token) {
    headers.set('Authorization', `Bearer ${tokenName ? `\${env:${tokenName}}` : token}`);
  }
  const all = {
    ...apiKeyHeader(fields, written),
    ...requestHeaders(fields),
    ...written,
    ...Object.fromEntries(headers),
  };
  return {
    headers: Object.keys(all).length > 0 ? withPlainSpaces(all, fields) : written,
    env_keys: names.length > 0 ? names : undefined,
  };
}

/** A header that was copied from a web page may have a no-break space, which no server takes for one. */
function withPlainSpaces(
  headers: Record<string, string>,
  { scope }: Fields,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      const plain = value.replaceAll('\u00a0', ' ');
      if (plain !== value) {
        scope.warn(
          `the header ${quote(name)} has a no-break space, which is read as a space. Retype it.`,
        );
      }
      return [name, plain];
    }),
  );
}

/** Continue keeps headers among its `requestOptions`. */
function requestHeaders(outer: Fields): Record<string, string> | undefined {
  const fields = outer.nested('requestOptions');
  if (!fields) return undefined;
  const headers = fields.map(['headers'], 'setting');
  warnOfNestedKeys(fields, 'requestOptions');
  return headers;
}

/** Continue's `apiKey` is a bearer token. LibreChat's says how to send it, and who provides it. */
function apiKeyHeader(outer: Fields, written = {}): Record<string, string> | undefined {
  const { scope, entry } = outer;
  const isAuthorized = Object.keys(written).some((name) => /^authorization$/i.test(name));
  const fields = isClient(scope.dialect, 'librechat') && outer.nested('apiKey');
  if (!fields) {
    if (isAuthorized || !isClient(scope.dialect, 'continue')) return undefined;
    const key = outer.text(['apiKey'], 'setting');
    return key ? { Authorization: `Bearer ${key}` } : undefined;
  }
  const [given, source] = [fields.text(['key'], 'setting'), fields.text(['source'])];
  const [kind, custom] = [fields.text(['authorization_type']), fields.text(['custom_header'])];
  warnOfNestedKeys(fields, 'apiKey');
  const line = child(entry, 'apiKey')?.line;
  const key =
    source !== 'user' && given ? given : input('mcp-api-key', scope, line, 'the "apiKey"');
  if (kind === 'custom') return { [custom ?? 'X-Api-Key']: key };
  return { Authorization: `${kind === 'basic' ? 'Basic' : 'Bearer'} ${key}` };
}
