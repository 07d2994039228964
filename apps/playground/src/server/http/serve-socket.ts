import { randomUUID } from 'node:crypto';
import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import type { FrontendBridge } from '@toolyard/transport-frontend';
import type { WebSocket } from 'ws';
import * as z from 'zod';
import type { Method } from '../api/method.js';
import type { ServerMessage } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';
import type { Feed } from '../state/feed.js';
import { PageOutput } from './page-output.js';

const pageMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('request'), id: z.number(), method: z.string(), params: z.unknown() }),
  z.object({ type: z.literal('cancel'), id: z.number() }),
]);

interface Parts {
  api: Record<string, Method<never, unknown>>;
  feed: Feed;
  bridge: FrontendBridge;
  masker: Masker;
}

/** Serves one page: its requests, the live state, and the frontend tools that it answers. */
export function serveSocket(socket: WebSocket, { api, feed, bridge, masker }: Parts): void {
  const session = randomUUID();
  const running = new Map<number, AbortController>();
  const output = new PageOutput(socket);
  const send = (message: ServerMessage): void => output.answer(message);

  async function answer(id: number, name: string, params: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const method = Object.hasOwn(api, name) ? api[name] : undefined;
      if (!method) throw new ToolyardError('NOT_FOUND', `There is no method "${name}".`);
      const emit = (event: unknown): void => {
        const message: ServerMessage = { type: 'event', id, event: masker.mask(event) };
        if (isReport(event)) output.report(message);
        else output.send(message);
      };
      const result = await method.run(params, { signal: controller.signal, session, emit });
      feed.flush();
      send({ type: 'result', id, result: method.masksItself ? result : masker.mask(result) });
    } catch (error) {
      const code = error instanceof ToolyardError ? error.code : undefined;
      send({ type: 'error', id, error: { code, message: masker.mask(messageOf(error)) } });
    } finally {
      running.delete(id);
    }
  }

  // A message that is too large or malformed costs its own socket. Unheard, it would end the process.
  socket.on('error', (error) => console.error(`A page was disconnected: ${error.message}`));
  socket.on('message', (data) => {
    let json: unknown;
    try {
      json = parseJson(String(data));
    } catch {
      return socket.close(1007, 'Send JSON.');
    }
    // What does not parse is for the bridge, which shares the socket.
    const message = pageMessage.safeParse(json).data;
    if (message?.type === 'cancel') running.get(message.id)?.abort();
    if (message?.type === 'request') void answer(message.id, message.method, message.params);
  });

  const unsubscribe = feed.subscribe(
    (message) => output.send(message),
    () => output.isBehind,
  );
  const channel = {
    addEventListener: socket.addEventListener.bind(socket),
    removeEventListener: socket.removeEventListener.bind(socket),
    get readyState() {
      return socket.readyState;
    },
    get bufferedAmount() {
      return socket.bufferedAmount;
    },
    // A plan or a model may hand one tool's secret output to a frontend tool.
    send(text: string): void {
      const message = parseJson(text) as JsonObject;
      output.send({ ...message, args: masker.mask(message.args) });
    },
  };
  bridge.attach(channel, { session, mayDeclare: false });
  socket.on('close', () => {
    unsubscribe();
    for (const controller of running.values()) controller.abort();
  });
}

function isReport(event: unknown): boolean {
  return isJsonObject(event) && (event.type === 'progress' || event.type === 'log');
}
