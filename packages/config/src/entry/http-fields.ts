import type { ExtensionConfig } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { withHome } from '../places.js';
import { EntryFault } from '../problems.js';
import { Fields, readText, wrong } from './fields.js';

export const URI_KEYS = ['uri', 'httpUrl', 'serverUrl', 'url'];

/** Reads the address, headers and OAuth client of a Streamable HTTP entry. */
export function httpFields(fields: Fields): Partial<ExtensionConfig> {
  const socket = fields.text(['socket'], 'setting');
  const oauth = oauthFields(fields);
  return {
    uri: uriOf(fields),
    ...headerFields(fields),
    socket: socket && withHome(socket, fields.scope.places.home),
    client_id: fields.text(['client_id'], 'setting') ?? oauth.client_id,
    client_secret_key: fields.text(['client_secret_key']) ?? oauth.client_secret_key,
    scopes: splitScopes(fields.list('scopes')) ?? oauth.scopes,
    redirect_uri: fields.text(['redirect_uri'], 'setting') ?? oauth.redirect_uri,
    oauth_issuer: fields.text(['oauth_issuer'], 'setting') ?? oauth.oauth_issuer,
    oauth_resource: resourceOf(fields) ?? oauth.oauth_resource,
  };
}

function resourceOf(fields: Fields): string | false | undefined {
  const resource = fields.text(['oauth_resource'], 'setting');
  const field = fields.one('oauth_resource');
  if (field && /^true$/i.test(resource ?? '')) {
    throw wrong(field, 'the resource to send, or false for none. Remove it for the default');
  }
  return /^false$/i.test(resource ?? '') ? false : resource;
}

function uriOf(fields: Fields): string {
  const uri = fields.text(URI_KEYS, 'setting');
  const [field] = fields.all(...URI_KEYS);
  if (uri === undefined || !field) {
    const key = fields.scope.dialect.variables === 'native' ? 'uri' : 'url';
    throw new EntryFault(`there is no address. Set "${key}" to the server's URL.`);
  }
  const isHttp = /^https?:\/\//i.test(uri) && (uri.includes('$') || URL.canParse(uri));
  if (!isHttp && !uri.startsWith('$')) {
    throw wrong(field, 'a URL that begins with http:// or https://');
  }
  if (!fields.has('type', 'transportType') && /\/sse\/?(?:\?|$)/.test(readText(field))) {
    fields.scope.warn(
      'the URL ends in /sse, but is read as Streamable HTTP. If that fails, try /mcp in its place.',
      field.tree.line,
    );
  }
  return uri;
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
  return {
    headers: headers.size > 0 ? { ...written, ...Object.fromEntries(headers) } : written,
    env_keys: names.length > 0 ? names : undefined,
  };
}

function oauthFields(outer: Fields): Partial<ExtensionConfig> {
  const settings = outer.one('oauth', 'auth')?.tree;
  if (settings?.kind !== 'map') return {};
  const fields = new Fields(settings, outer.scope);
  const secret = fields.text(['clientSecret', 'client_secret', 'CLIENT_SECRET'], 'variable');
  const [reference] = findReferences(secret ?? '', 'explicit');
  const name = reference && secret === `\${env:${reference.name}}` ? reference.name : undefined;
  if (secret && !name) {
    outer.scope.warn(
      'a client secret in the file is not used. Save it with "toolyard secret set NAME", and set "client_secret_key" to NAME.',
      settings.line,
    );
  }
  return {
    client_id: fields.text(['clientId', 'client_id', 'CLIENT_ID'], 'setting'),
    client_secret_key: name,
    scopes: splitScopes(fields.list('scopes', 'scope')),
  };
}

function splitScopes(scopes: string[] | undefined): string[] | undefined {
  return scopes?.flatMap((scope) => scope.match(/\S+/g) ?? []);
}
