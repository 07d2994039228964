import type { ClientRequest } from 'node:http';
import { isJsonObject, ToolyardError } from '@toolyard/core';
import { linePipe } from '@toolyard/mcp';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Message } from '../worker/protocol.js';
import type { Channel, ChannelListener } from './channel.js';

// Most servers drop an idle connection after 5 s, and a call must not meet that moment.
const IDLE_CONNECTION_MS = 4000;
const MAX_BODY_BYTES = 128 * 1024 * 1024;

/** Posts each message over kept-alive connections, and reads the plugin's from the responses. */
export async function openUrl(url: URL, listener: ChannelListener): Promise<Channel> {
  const secure = url.protocol === 'https:';
  const { Agent, request } = await (secure ? import('node:https') : import('node:http'));
  const agent = new Agent({ keepAlive: true, timeout: IDLE_CONNECTION_MS });
  const open = new Map<Message['id'], ClientRequest>();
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
      agent,
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, application/x-ndjson',
        'content-length': Buffer.byteLength(body),
      },
    });
    let connected = false;
    const fail = (code: ToolyardError['code'], why: string) => {
      open.delete(id);
      if (id !== undefined) listener.failed(id, new ToolyardError(code, `${url.origin} ${why}`));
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
      pipe.onmessage = (received) => listener.message(received);
      void pipe.start();
      let bytes = 0;
      response.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        // One JSON document may span lines, whose ends are only white space in it.
        pipe.push(streamed ? chunk : chunk.map((byte) => (byte === 10 ? 32 : byte)));
        if (streamed || bytes <= MAX_BODY_BYTES) return;
        fail('TOO_LARGE', 'answered with more than 128 MiB');
        post.destroy();
      });
      response.on('error', () => fail('OUTCOME_UNKNOWN', 'dropped the connection'));
      response.on('end', () => {
        pipe.end();
        fail(codeOfStatus(statusCode), `answered HTTP ${statusCode} with no JSON-RPC response`);
      });
    });
    if (id !== undefined) open.set(id, post);
    post.end(body);
  }

  return {
    send,
    abandon: (id) => open.get(id)?.destroy(),
    close: async () => agent.destroy(),
  };
}

function codeOfStatus(status: number): ToolyardError['code'] {
  if (status === 503 || status === 429) return 'UNAVAILABLE';
  return status >= 500 ? 'OUTCOME_UNKNOWN' : 'PROTOCOL';
}
