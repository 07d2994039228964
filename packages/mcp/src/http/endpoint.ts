import { type CommonConfig, type ConnectContext, ToolyardError } from '@toolyard/core';
import { resolveHeaders, resolveUrl } from '@toolyard/sdk/http';
import { type CallerKeys, callerKeysOf } from './caller-keys.js';
import type { HttpConfig } from './config.js';

/** The client of `grant: client_credentials`. */
export interface ClientGrant {
  id: string;
  /** The field that names its secret or key, and that name. */
  field: 'client_secret_key' | 'private_key_key';
  name: string;
  keyId: string | undefined;
  algorithm: string | undefined;
}

/** One server's config, with its variables replaced and its values checked. */
export interface Endpoint {
  name: string;
  type: string;
  url: URL;
  /** By name in lower case. */
  headers: Readonly<Record<string, string>>;
  socket: string | undefined;
  clientId: string | undefined;
  clientSecretKey: string | undefined;
  scope: string | undefined;
  /** As it was written, since providers compare it letter by letter. */
  redirectUri: string | undefined;
  issuer: string | undefined;
  resource: string | false | undefined;
  grant: ClientGrant | undefined;
  callerKeys: CallerKeys;
}

export function resolveEndpoint(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
): Endpoint {
  const names = { field: 'uri', example: 'https://example.com/mcp' };
  const { url, headers: login } = resolveUrl(context.expand(config.uri), context, names);
  const headers = { ...login, ...resolveHeaders(config.headers ?? {}, context) };
  const setting = (text = '') => context.expand(text).trim() || undefined;
  // A variable can give `false` only as text.
  const resource = setting(`${config.oauth_resource ?? ''}`);
  return {
    name: config.name,
    type: config.type,
    url,
    headers,
    socket: config.socket ? socketPath(context.expand(config.socket), context) : undefined,
    clientId: context.expand(config.client_id ?? '') || undefined,
    clientSecretKey: config.client_secret_key || undefined,
    scope: config.scopes?.join(' ') || undefined,
    redirectUri: checkRedirect(setting(config.redirect_uri)),
    issuer: setting(config.oauth_issuer),
    resource: resource === 'false' ? false : resource,
    grant: clientGrant(config, headers, setting),
    callerKeys: callerKeysOf(config, context),
  };
}

function clientGrant(
  config: HttpConfig,
  headers: Endpoint['headers'],
  setting: (text?: string) => string | undefined,
): ClientGrant | undefined {
  if (config.grant !== 'client_credentials') return undefined;
  if (headers.authorization !== undefined) {
    throw invalid(
      'An Authorization header, or a user in uri, would be sent in place of the token of grant. Remove one of them.',
    );
  }
  const id = setting(config.client_id);
  if (!id) throw invalid('client_id is empty once its variables are replaced. Set them.');
  const field = config.private_key_key ? 'private_key_key' : 'client_secret_key';
  const [keyId, algorithm] = [config.private_key_id, config.private_key_algorithm].map(setting);
  return { id, field, name: config[field] ?? '', keyId, algorithm };
}

/** The entry's redirect, unless its port is 0, which stands for whichever the host listens on. */
export function fixedRedirect({ redirectUri }: Endpoint): string | undefined {
  return redirectUri && new URL(redirectUri).port !== '0' ? redirectUri : undefined;
}

/** Whether a provider can send a browser there. */
export function isRedirect(uri: string): boolean {
  // "localhost:8080/callback" is a URL too, of the scheme "localhost".
  return URL.canParse(uri) && !/^[^/]*:\d+(\/|$)|#/.test(uri);
}

function checkRedirect(uri: string | undefined): string | undefined {
  if (uri === undefined || isRedirect(uri)) return uri;
  throw invalid(
    'redirect_uri must be a whole URL without a #fragment. Write it like http://localhost:8080/callback.',
  );
}

function socketPath(socket: string, context: ConnectContext): string {
  if (socket === '') throw invalid('socket is empty once its variables are replaced. Set them.');
  if (socket.startsWith('~/')) return context.expand('$HOME') + socket.slice(1);
  if (/^([@/\\]|[a-z]:)/i.test(socket)) return socket;
  return `${context.workingDirectory}/${socket.replace(/^\.\//, '')}`;
}

function invalid(message: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', message);
}
