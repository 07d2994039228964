import { once } from 'node:events';
import { type ConnectContext, messageOf, ToolyardError, type Transport } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { connectPipe, type Pipe, type PipeMessage } from '@toolyard/mcp';
import { defineTransport } from '@toolyard/sdk';
import { WebSocket } from 'ws';
import { z } from 'zod';

const config = z.object({
  uri: z.string(),
  headers: z.record(z.string(), z.string()).default({}),
});

/** The `websocket` type: an MCP server that takes one JSON-RPC message in each WebSocket message. */
export default function websocket(): Transport<unknown, z.input<typeof config>> {
  return defineTransport({
    type: 'websocket',
    config,
    containable: false,
    connect: (entry, context) => connectPipe(() => open(entry, context), context),
  });
}

async function open(entry: z.infer<typeof config>, context: ConnectContext): Promise<Pipe> {
  const uri = context.expand(entry.uri);
  if (!/^wss?:\/\//i.test(uri) || !URL.canParse(uri)) {
    throw new ToolyardError('CONFIG_INVALID', '`uri` must be a ws:// or wss:// URL.');
  }
  const headers = Object.fromEntries(
    Object.entries(entry.headers).map(([name, value]) => [name, context.expand(value)]),
  );
  const socket = new WebSocket(uri, 'mcp', { headers });
  context.defer(() => socket.terminate());
  const pipe = pipeOver(socket);
  try {
    await once(socket, 'open', { signal: context.signal });
  } catch (cause) {
    const message = `Cannot connect to ${new URL(uri).host}: ${messageOf(cause)}. Check \`uri\`.`;
    throw new ToolyardError('START_FAILED', message, { cause });
  }
  return pipe;
}

function pipeOver(socket: WebSocket): Pipe {
  const pipe: Pipe = {
    async start() {},
    async send(message) {
      if (socket.readyState !== WebSocket.OPEN) {
        throw new ToolyardError('UNAVAILABLE', 'The WebSocket has closed. Call again.');
      }
      socket.send(stringifyJson(message));
    },
    close: async () => socket.close(),
  };
  socket.on('message', (data) => {
    try {
      pipe.onmessage?.(parseJson(String(data)) as PipeMessage);
    } catch (cause) {
      pipe.ontext?.(String(data));
      pipe.onerror?.(new Error('The server sent something other than JSON-RPC.', { cause }));
    }
  });
  socket.on('error', (error) => pipe.onerror?.(error));
  socket.on('close', (code) => pipe.onclose?.(new Error(`The WebSocket closed with code ${code}`)));
  return pipe;
}
