import type { ServerResponse } from 'node:http';

/** Under this path, each open app has the frame that stands between it and the page. */
export const FRAME_PATH = '/app-frame/';

/**
 * The origin of the frames of a page with this host: the same port under the playground's other
 * name. So apps need no second port to be free or forwarded, and run in another process than the page.
 */
export function frameOrigin(pageHost: string): string {
  const [name, port] = pageHost.split(':');
  return `http://${name === '127.0.0.1' ? 'localhost' : '127.0.0.1'}${port ? `:${port}` : ''}`;
}

/**
 * Runs ahead of the app's own code. A document with no origin throws when its storage is read, and
 * most apps were written in hosts where it does not. What the browser refuses goes to the app's log.
 */
const PRELUDE = `<script>(() => {
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map();
    const value = {
      get length() { return items.size; },
      key: (index) => [...items.keys()][index] ?? null,
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, item) => void items.set(String(key), String(item)),
      removeItem: (key) => void items.delete(String(key)),
      clear: () => items.clear(),
    };
    Object.defineProperty(window, name, { value, configurable: true });
  }
  const report = (level, data) =>
    parent.postMessage({ jsonrpc: '2.0', method: 'notifications/message', params: { level, data } }, '*');
  addEventListener('error', ({ message }) => report('error', message));
  addEventListener('unhandledrejection', ({ reason }) => report('error', String(reason)));
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) =>
    report('warning', 'The content policy (' + effectiveDirective + ') blocked ' + blockedURI));
})()</script>`;

/**
 * The specification's sandbox proxy. The app goes into a frame with no origin, so it can script
 * neither this page nor another app, and it inherits this page's content policy. That frame is in
 * a shadow tree, or else every other app would find it in `top.frames` and could post to it.
 */
const PROXY = `<!doctype html>
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>App</title>
<style>html, body { height: 100%; margin: 0; }</style>
<body>
<script>
const name = location.hostname === 'localhost' ? '127.0.0.1' : 'localhost';
const host = location.origin.replace(location.hostname, name);
const app = document.createElement('iframe');
app.title = 'App';
app.sandbox = 'allow-scripts allow-forms';
app.style = 'display: block; width: 100%; height: 100%; border: 0';
const shadow = document.body.attachShadow({ mode: 'open' });
addEventListener('message', ({ source, origin, data }) => {
  const isReserved = String(data?.method).startsWith('ui/notifications/sandbox-');
  if (source === parent && origin === host) {
    if (!isReserved) return app.contentWindow?.postMessage(data, '*');
    app.srcdoc = ${JSON.stringify(PRELUDE).replaceAll('<', '\\x3c')} + data.params.html;
    shadow.append(app);
  } else if (source && source === app.contentWindow && !isReserved) parent.postMessage(data, host);
});
parent.postMessage({ jsonrpc: '2.0', method: 'ui/notifications/sandbox-proxy-ready', params: {} }, host);
</script>
`;

/** Sends the proxy under an app's policy. It is a constant, and so needs no token. */
export function serveAppFrame(response: ServerResponse, policy: string): void {
  const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy };
  response.writeHead(200, headers).end(PROXY);
}
