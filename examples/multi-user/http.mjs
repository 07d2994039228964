// The little of a web framework that this example needs.
const MAX_FORM_BYTES = 16 * 1024;

const STYLE = `
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
  body { max-width: 34rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }
  form { margin: 1rem 0 }
  input, button { font: inherit; padding: 0.3rem 0.7rem; margin-right: 0.4rem }`;

/** An error whose message is shown to the user. */
export class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

class Markup {
  constructor(text) {
    this.text = text;
  }
}

/** A template in which every value is escaped, unless it was itself made by `html`. */
export function html(parts, ...values) {
  const render = (value) =>
    value instanceof Markup
      ? value.text
      : String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  const rendered = values.map((value) => [value].flat().map(render).join(''));
  return new Markup(String.raw({ raw: parts }, ...rendered));
}

export function sendPage(response, status, { title, body }) {
  const page = html`<!doctype html><html lang="en">
    <meta name="viewport" content="width=device-width"><title>${title}</title>
    <style>${STYLE}</style><main><h1>${title}</h1>${body}</main>`;
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy':
      "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    'cache-control': 'no-store',
    // The callback's address has the code in it, which no other site is to see.
    'referrer-policy': 'same-origin',
  });
  response.end(page.text);
}

export function redirect(response, location) {
  response.writeHead(303, { location, 'cache-control': 'no-store' }).end();
}

export async function readForm(request) {
  let body = '';
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    // A form's body is ASCII, so no character is split between two chunks.
    body += chunk;
    if (body.length > MAX_FORM_BYTES) throw new HttpError(413, 'The form is too large.');
  }
  return new URLSearchParams(body);
}
