import { createHash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { respond } from '../http/http-error.js';

const STYLE =
  ':root{color-scheme:light dark}body{font:1rem/1.5 system-ui,sans-serif;max-width:32rem;margin:4rem auto;padding:0 1rem;overflow-wrap:anywhere}' +
  'h1{font-size:1.4rem}form{margin:1.5rem 0}input,button{font:inherit;padding:.4rem .8rem}input{display:block;box-sizing:border-box;width:100%;margin:.3rem 0 .8rem}';

/** There is no `form-action`, since browsers apply it to every redirect on the way to a provider. */
const HEADERS = {
  'content-security-policy': `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; frame-ancestors 'none'`,
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
};

/** Markup in which all text has been escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

/** Escapes each value that is not `Html` itself, and leaves out those that are `false` or absent. */
export function html(
  parts: TemplateStringsArray,
  ...values: (string | Html | false | undefined)[]
): Html {
  const escaped = values.map((value) =>
    value instanceof Html
      ? value.markup
      : (value || '').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  return new Html(String.raw({ raw: parts }, ...escaped));
}

export function showPage(
  response: ServerResponse,
  status: number,
  title: string,
  body: Html,
  headers?: Record<string, string>,
): void {
  const { markup } = html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${new Html(STYLE)}</style>
<main><h1>${title}</h1>${body}</main></html>
`;
  respond(response, status, 'text/html; charset=utf-8', markup, { ...headers, ...HEADERS });
}

export function redirect(response: ServerResponse, url: string): void {
  response.writeHead(303, { location: new URL(url).href, ...HEADERS }).end();
}
