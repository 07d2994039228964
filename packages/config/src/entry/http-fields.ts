import type { ExtensionConfig } from '@toolyard/core';
import { isClient } from '../dialects/clients.js';
import { withHome } from '../places.js';
import { EntryFault } from '../problems.js';
import { type Fields, readText, wrong } from './fields.js';
import { headerFields } from './header-fields.js';
import { oauthFields } from './oauth-fields.js';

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
  const { dialect } = fields.scope;
  const [field] = fields.all(...URI_KEYS);
  const endsInSse = field !== undefined && /\/sse\/?(?:\?|$)/.test(readText(field));
  const isBare = !fields.has('type', 'transportType', 'transport', 'httpUrl');
  // opencode has one type for both transports, and VS Code's `http` reaches an SSE server too.
  const isEither = isClient(dialect, 'opencode') || (isClient(dialect, 'vscode') && endsInSse);
  const fallsBack =
    fields.flag('sse_fallback') ?? ((dialect.allowsSse && (isBare || isEither)) || undefined);
  if (isBare && !fallsBack && endsInSse) {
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
