import type { ClientRequest, IncomingHttpHeaders } from 'node:http';
import { isJsonObject, ToolyardError } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { linePipe } from '@toolyard/mcp';
import { retryAfterMs } from '@toolyard/sdk/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { readFairly } from '@toolyard/sdk/node';
import type { Message } from '../worker/protocol.js';
import type { Channel, ChannelListener } from './channel.js';

// Most servers drop an idle connection after 5 s, and a call must not meet that moment.
const IDLE_CONNECTION_MS = 4000;
const MAX_BODY_BYTES = 128 * 1024 * 1024;
const MAX_REQUESTS = 1024;
/** For cancellations and answers, which no caller's timeout ends. */
const ONE_WAY = { sockets: 16, ms: 10_000 };
/** How long a response may stay open after its answer. */
const LINGER_MS = 1000;

/** Posts each message over kept-alive connections, and reads the plugin's from the responses. */
export async function openUrl(url: URL, listener: ChannelListener): Promise<Channel> {
  const secure = url.protocol === 'https:';
  const { Agent, request } = await (secure ? import('node:https') : import('node:http'));
  const pool = (maxSockets: number) =>
    new Agent({ keepAlive: true, timeout: IDLE_CONNECTION_MS, maxSockets });
  const [requests, oneWay] = [pool(MAX_REQUESTS), pool(ONE_WAY.sockets)];
  const open = new Map<Message['id'], ClientRequest>();
  const posts = new Set<ClientRequest>();
  let identity: object = {};

  function send(message: Message): void {
    const { method, params } = message;
    // The service is not ours to stop.
    if (method === 'shutdown') {
      listener.message({ id: message.id, result: null });
      return;
    }
    // Any replica may get a call, so each carries what `initialize` said.
    if (method === 'initialize' && isJsonObject(params)) identity = params;
    const body = encodeMessage(
      method === 'call' ? { ...message, params: Object.assign({}, identity, params) } : message,
    );
    const id = method === undefined ? undefined : message.id;
    const post = request(url, {
      agent: id === undefined ? oneWay : requests,
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, application/x-ndjson',
        'content-length': Buffer.byteLength(body),
      },
    });
    const hangUpIn = (ms: number) =>
      post.once(
        'close',
        startTimer(ms, () => post.destroy(), { unref: true }),
      );
    let connected = false;
    const fail = (code: ToolyardError['code'], why: string, details?: ToolyardError['details']) => {
      open.delete(id);
      if (id !== undefined)
        listener.failed(id, new ToolyardError(code, `${url.origin} ${why}`, { details }));
    };
    post.on('socket', (socket) => {
      connected = post.reusedSocket;
      if (!connected) socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true));
    });
    post.on('error', (error: NodeJS.ErrnoException) => {
      const cause = error.code ?? error.message;
      if (connected) fail('OUTCOME_UNKNOWN', `dropped the connection (${cause})`);
      else fail('UNAVAILABLE', `cannot be reached (${cause})`);
    });
    post.on('response', (response) => {
      const { statusCode = 0, headers } = response;
      const streamed = headers['content-type']?.includes('ndjson');
      const pipe = linePipe({
        write() {},
        close() {},
        onNoise: (line) => streamed && listener.printed(line, 'stdout'),
      });
      let answered = false;
      pipe.onmessage = (received) => {
        if (!answered && received.id === id && received.method === undefined) {
          answered = true;
          if (streamed) hangUpIn(LINGER_MS);
        }
        listener.message(received);
      };
      void pipe.start();
      let bytes = 0;
      const pushDocument = (chunk: Buffer): void => {
        bytes += chunk.length;
        // One JSON document may span lines, whose ends are only white space in it.
        pipe.push(chunk.map((byte) => (byte === 10 ? 32 : byte)));
        if (bytes <= MAX_BODY_BYTES) return;
        fail('TOO_LARGE', 'answered with more than 128 MiB');
        post.destroy();
      };
      if (streamed) readFairly(response, pipe.push);
      else response.on('data', pushDocument);
      response.on('error', () => fail('OUTCOME_UNKNOWN', 'dropped the connection'));
      response.on('end', () => {
        pipe.end();
        const why = `answered HTTP ${statusCode} with no JSON-RPC response`;
        fail(codeOfStatus(statusCode), why, statusCode < 400 ? undefined : waitOf(headers));
      });
    });
    if (id === undefined) hangUpIn(ONE_WAY.ms);
    else open.set(id, post);
    posts.add(post.once('close', () => posts.delete(post)));
    post.end(body);
  }

  return {
    send,
    abandon: (id) => open.get(id)?.destroy(),
    async close() {
      // An agent would go on to send what is waiting for a socket.
      for (const post of posts) post.destroy();
      requests.destroy();
      oneWay.destroy();
    },
  };
}

function waitOf(headers: IncomingHttpHeaders): ToolyardError['details'] {
  const waitMs = retryAfterMs({ get: (name) => headers[name]?.toString() ?? null });
  return waitMs === undefined ? undefined : { retryAfterMs: waitMs };
}

function codeOfStatus(status: number): ToolyardError['code'] {
  if (status === 503 || status === 429) return 'UNAVAILABLE';
  return status >= 500 ? 'OUTCOME_UNKNOWN' : 'PROTOCOL';
}
