import { createHash } from 'node:crypto';
import { CLIENTS, isClient } from '../dialects/clients.js';
import { child, textOf } from '../syntax/tree.js';
import { type Field, type Fields, readText } from './fields.js';

const URL_KEYS = ['redirectUri', 'redirect_uri', 'redirectUrl', 'callback_url'];
const LOOPBACK = /^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:[/?]|$)/i;

/** The redirect that the entry's own client would send, if that is a fixed one. */
export function redirectOf(fields: Fields, uri: string, isRegistered: boolean): string | undefined {
  const { dialect, root, warn } = fields.scope;
  const isCodex = isClient(dialect, 'codex');
  const setting = (key: string): Field | undefined => {
    const tree = isCodex ? child(root, key) : undefined;
    return tree && { key, tree };
  };
  const urlField = fields.all(...URL_KEYS)[0] ?? setting('mcp_oauth_callback_url');
  const portField =
    fields.one('callbackPort', 'callback_port') ?? setting('mcp_oauth_callback_port');
  const port = portField && portOf(portField, fields);
  const base = dialect.redirect ?? CLIENTS['claude-code'].redirect;

  if (urlField) {
    const url = fields.text(URL_KEYS, 'setting') ?? readText(urlField);
    if (url.startsWith('$')) return url;
    if (!LOOPBACK.test(url) || !URL.canParse(url)) {
      warn(
        `"${urlField.key}" is ignored, since a login can only return to this machine. ` +
          'Register a redirect such as http://127.0.0.1:8765/callback, and set "redirect_uri" to it.',
        urlField.tree.line,
      );
      return undefined;
    }
    const exact = port && !new URL(url).port ? withPort(url, port) : url;
    if (isCodex && isRegistered) warnOfCodexId(fields, urlField, exact, withCodexId(exact, uri));
    return exact;
  }
  if (!portField || !port) return isRegistered && new URL(base).port ? base : undefined;
  const plain = withPort(base, port);
  if (!isCodex || !isRegistered) return plain;
  const specific = withCodexId(plain, uri);
  warnOfCodexId(fields, portField, specific, plain);
  return specific;
}

/** Only a login needs the port, so a bad one does not cost the entry. */
function portOf({ key, tree }: Field, { scope }: Fields): string | undefined {
  const port = Number(textOf(tree));
  if (Number.isInteger(port) && port >= 1 && port <= 65_535) return String(port);
  scope.warn(
    `"${key}" is ignored, since it is not a port from 1 to 65535. Correct it, or set "redirect_uri".`,
    tree.line,
  );
  return undefined;
}

function withPort(url: string, port: string): string {
  return Object.assign(new URL(url), { port }).href;
}

/** Codex ends the path with a hash of the server's URL, unless the provider supports RFC 9207. */
function withCodexId(redirect: string, uri: string): string {
  if (!URL.canParse(uri)) return redirect;
  const server = Object.assign(new URL(uri), { hash: '' }).href;
  const id = createHash('sha256').update(server).digest().subarray(0, 9).toString('base64url');
  const url = new URL(redirect);
  if (url.pathname.endsWith(`/${id}`)) return redirect;
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${id}`;
  return url.href;
}

function warnOfCodexId(
  { scope }: Fields,
  { key, tree }: Field,
  chosen: string,
  other: string,
): void {
  if (chosen === other) return;
  scope.warn(
    `"${key}" gives the redirect ${chosen}. With some providers Codex sends ${other}. ` +
      'If that is the registered one, set "redirect_uri" to it.',
    tree.line,
  );
}
