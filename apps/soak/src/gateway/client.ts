import { once } from 'node:events';
import { request } from 'node:http';
import type { Findings } from '../checks/findings.js';
import { foreignMark, markOf, type Tenant } from '../checks/marks.js';
import type { Act } from '../servers/ordeal-server.js';
import { tokenOf } from './gateway-process.js';

export const HELLO = {
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'soak', version: '1.0.0' },
  },
};

export function callMessage(id: number, extension: string, act: Act): object {
  const params = { name: `${extension}__act`, arguments: act, _meta: { progressToken: id } };
  return { jsonrpc: '2.0', id, method: 'tools/call', params };
}

/** One tenant's session on HTTP. It plants its mark in every call, and looks for others' in all it reads. */
export class Client {
  readonly #headers: Record<string, string>;
  #lastId = 0;

  constructor(
    private readonly url: string,
    private readonly tenant: Tenant,
    private readonly findings: Findings,
  ) {
    this.#headers = {
      authorization: `Bearer ${tokenOf(tenant)}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
  }

  async open(): Promise<this> {
    const response = await this.#post(HELLO);
    this.#headers['mcp-session-id'] = response.headers.get('mcp-session-id') ?? '';
    await response.text();
    return this;
  }

  /** Gives all that came back, and the server's process id if that was an answer. */
  async call(extension: string, act: Act = {}): Promise<{ text: string; pid?: number }> {
    const message = callMessage(++this.#lastId, extension, { ...act, mark: markOf(this.tenant) });
    const text = await (await this.#post(message)).text();
    const foreign = foreignMark(this.tenant, text);
    if (foreign) this.findings.add('marks', `the gateway showed ${this.tenant}: ${foreign}`);
    return { text: text.slice(0, 400), pid: Number(/"pid (\d+)/.exec(text)?.[1]) || undefined };
  }

  /** Makes a call whose answer is never read, and gives what hangs up. */
  async callAndStall(extension: string, act: Act): Promise<() => void> {
    const post = request(this.url, { method: 'POST', headers: this.#headers, agent: false });
    // The gateway may cut it off, and that is a right outcome.
    const ignore = (): void => undefined;
    post.on('error', ignore).on('response', (response) => response.on('error', ignore));
    post.end(JSON.stringify(callMessage(++this.#lastId, extension, act)));
    await once(post, 'finish');
    return () => post.destroy();
  }

  #post(message: object): Promise<Response> {
    // A gateway that was suspended may close an idle connection just as it is used again.
    const headers = { ...this.#headers, connection: 'close' };
    return fetch(this.url, { method: 'POST', headers, body: JSON.stringify(message) });
  }
}
