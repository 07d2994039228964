import type { ExtensionConfig } from '@toolyard/core';
import { isClient } from '../dialects/clients.js';
import { input } from '../dialects/placeholders.js';
import { withHome } from '../places.js';
import { EntryFault } from '../problems.js';
import { child } from '../syntax/tree.js';
import { type Fields, readText, wrong } from './fields.js';
import { oauthFields } from './oauth-fields.js';
import { warnOfNestedKeys } from './unknown-keys.js';

export const URI_KEYS = ['uri', 'httpUrl', 'serverUrl', 'url'];

/** Reads the address, headers and OAuth client of an entry of either HTTP transport. */
export function httpFields(fields: Fields): Partial<ExtensionConfig> {
  const written = fields.text(['socket'], 'setting');
  const { uri, socket = written } = addressOf(fields);
  return {
    uri,
    ...headerFields(fields),
    socket: socket && withHome(socket, fields.scope.places.home),
    ...oauthFields(fields, uri),
  };
}

/** Reads a Streamable HTTP entry, which falls back to HTTP+SSE wherever its client would. */
export function streamableFields(fields: Fields): Partial<ExtensionConfig> {
  const own = httpFields(fields);
  const { allowsSse, alwaysFallsBack } = fields.scope.dialect;
  const isBare = !fields.has('type', 'transportType', 'transport', 'httpUrl');
  const fallsBack =
    fields.flag('sse_fallback') ?? ((allowsSse && (isBare || alwaysFallsBack)) || undefined);
  const [field] = fields.all(...URI_KEYS);
  if (isBare && !fallsBack && field && /\/sse\/?(?:\?|$)/.test(readText(field))) {
    fields.scope.warn(
      'the URL ends in /sse, but is read as Streamable HTTP. If that fails, try /mcp in its place, or set "type" to legacy_sse.',
      field.tree.line,
    );
  }
  return { ...own, sse_fallback: fallsBack };
}

function addressOf(fields: Fields): { uri: string; socket?: string } {
  const uri = fields.text(URI_KEYS, 'setting');
  const [field] = fields.all(...URI_KEYS);
  const isNative = fields.scope.dialect.variables === 'native';
  if (uri === undefined || !field) {
    throw new EntryFault(
      `there is no address. Set "${isNative ? 'uri' : 'url'}" to the server's URL.`,
    );
  }
  // VS Code names a socket or a pipe in the URL, and the HTTP path in its fragment.
  const [, scheme, path, route = ''] = /^(unix|pipe):\/\/(\/[^#]+)(?:#\/?(.*))?$/.exec(uri) ?? [];
  if (path && !isNative) {
    const socket = scheme === 'pipe' ? `\\\\.${path.replaceAll('/', '\\')}` : path;
    return { uri: `http://localhost/${route}`, socket };
  }
  const isHttp = /^https?:\/\//i.test(uri) && (uri.includes('$') || URL.canParse(uri));
  if (!isHttp && !uri.startsWith('$')) {
    throw wrong(field, 'a URL that begins with http:// or https://');
  }
  return { uri };
}

/** Codex names the variables that hold header values, and these count as secrets. */
function headerFields(fields: Fields): Partial<ExtensionConfig> {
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
    headers: Object.keys(all).length > 0 ? all : written,
    env_keys: names.length > 0 ? names : undefined,
  };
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
  const fields = outer.nested('apiKey');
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
