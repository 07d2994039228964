/** The variables that may name a proxy. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** A way to reach one URL. */
export interface Route {
  post(init: {
    headers: Record<string, string>;
    body: string;
    signal: AbortSignal;
  }): Promise<Answer>;
  close(): Promise<void>;
}

/** The part of a response that the platform's `fetch` and undici's have in common. */
export interface Answer {
  ok: boolean;
  status: number;
  body: AsyncIterable<Uint8Array> | null;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Goes through the proxy that the variables choose, which Node's own `fetch` would ignore. */
export async function openRoute(url: URL, environment: Environment): Promise<Route> {
  const variable = (name: string) =>
    (environment[name] || environment[name.toUpperCase()] || '').trim();
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  if (!proxy || LOOPBACK.test(url.hostname)) {
    return { post: (init) => fetch(url, { ...init, method: 'POST' }), close: async () => {} };
  }
  const undici = await import('undici');
  const address = proxy.includes('://') ? proxy : `http://${proxy}`;
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: address,
    httpsProxy: address,
    noProxy: variable('no_proxy'),
    proxyTunnel: false,
  });
  return {
    post: (init) => undici.fetch(url, { ...init, method: 'POST', dispatcher }),
    close: () => dispatcher.destroy(),
  };
}
