import type { IncomingMessage } from 'node:http';
import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import type { FrontendBridge } from '@toolyard/transport-frontend';
import type { WebSocket } from 'ws';
import * as z from 'zod';
import type { Method } from '../api/method.js';
import type { Reply } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';
import type { Feed } from '../state/feed.js';
import { type LastingRequests, PageRequest } from './lasting-requests.js';
import { PageOutput } from './page-output.js';
import { type Visitor, visitorOf } from './visitor.js';

const pageMessage = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('request'),
    id: z.number(),
    method: z.string(),
    params: z.unknown(),
    key: z.uuid().optional(),
  }),
  z.object({ type: z.literal('resume'), id: z.number(), key: z.uuid() }),
  z.object({ type: z.literal('cancel'), id: z.number() }),
]);

interface Parts {
  api: Record<string, Method<never, unknown>>;
  feed: Feed;
  bridge: FrontendBridge;
  masker: Masker;
  lasting: LastingRequests;
}

/** Serves one page: its requests, the live state, and the frontend tools that it answers. */
export function serveSocket(socket: WebSocket, request: IncomingMessage, parts: Parts): void {
  // A message that is too large or malformed costs its own socket. Unheard, it would end the process.
  socket.on('error', (error) => console.error(`A page was disconnected: ${error.message}`));
  const visitor = visitorOf(request);
  if (visitor) serveVisitor(socket, visitor, parts);
  else socket.close(1008, 'The caller needs an id, and no name may be empty or too long.');
}

function serveVisitor(socket: WebSocket, visitor: Visitor, parts: Parts): void {
  const { api, feed, bridge, masker, lasting } = parts;
  const running = new Map<number, { request: PageRequest; listener(reply: Reply): void }>();
  const output = new PageOutput(socket);

  function listen(id: number, request: PageRequest): void {
    const listener = (reply: Reply): void => {
      if (reply.type !== 'event') {
        running.delete(id);
        output.answer({ ...reply, id });
      } else if (isReport(reply.event)) output.report({ ...reply, id });
      else output.send({ ...reply, id });
    };
    running.set(id, { request, listener });
    request.listen(listener);
  }

  async function answer(request: PageRequest, name: string, params: unknown): Promise<void> {
    try {
      const method = Object.hasOwn(api, name) ? api[name] : undefined;
      if (!method) throw new ToolyardError('NOT_FOUND', `There is no method "${name}".`);
      const emit = (event: unknown) => request.tell({ type: 'event', event: masker.mask(event) });
      const result = await method.run(params, {
        ...visitor,
        signal: request.controller.signal,
        emit,
      });
      feed.flush();
      request.tell({ type: 'result', result: method.masksItself ? result : masker.mask(result) });
    } catch (error) {
      feed.flush();
      const code = error instanceof ToolyardError ? error.code : undefined;
      request.tell({ type: 'error', error: { code, message: masker.mask(messageOf(error)) } });
    }
  }

  socket.on('message', (data) => {
    let json: unknown;
    try {
      json = parseJson(String(data));
    } catch {
      return socket.close(1007, 'Send JSON.');
    }
    // What does not parse is for the bridge, which shares the socket.
    const message = pageMessage.safeParse(json).data;
    if (message?.type === 'cancel') running.get(message.id)?.request.controller.abort();
    if (message?.type === 'resume') listen(message.id, lasting.find(message.key));
    if (message?.type === 'request') {
      const request = message.key ? lasting.start(message.key) : new PageRequest();
      listen(message.id, request);
      void answer(request, message.method, message.params);
    }
  });

  const unsubscribe = feed.subscribe(
    visitor,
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
  bridge.attach(channel, { ...visitor.asker, mayDeclare: false });
  socket.on('close', () => {
    unsubscribe();
    for (const { request, listener } of running.values()) request.leave(listener);
  });
}

function isReport(event: unknown): boolean {
  return isJsonObject(event) && (event.type === 'progress' || event.type === 'log');
}
