import type { CallNotification } from '@toolyard/core';
import { type Channel, openLink } from '../channel.js';
import type { HostMessage, UiMessage } from '../messages.js';
import { type FrontendTools, readTools } from './tools.js';

/** What a UI offers. */
export interface ConnectFrontendOptions {
  /** The name of the `frontend` extension that it answers for. */
  extension: string;
  /** The tools that it answers. */
  tools: FrontendTools;
  /** Told of what the host refuses, and of reports that were dropped. Default `console.error`. */
  onError?(error: Error): void;
}

/** A UI's end of the bridge. */
export interface FrontendClient {
  /** Replaces its tools. Calls under way go on. */
  setTools(tools: FrontendTools): void;
  /** Aborts the calls under way and leaves. The channel stays open. */
  close(): void;
}

/** Answers tool calls that come over the channel, which need not be open yet. */
export function connectFrontend(channel: Channel, options: ConnectFrontendOptions): FrontendClient {
  const { extension, onError = console.error } = options;
  if (!extension) throw new TypeError('connectFrontend needs `extension`, the name in the config.');
  let tools = readTools(options.tools);
  let closed = false;
  const client = crypto.getRandomValues(new Uint32Array(3)).join('-');
  const running = new Map<number, AbortController>();
  // The host is trusted, and parsing what it sends would make this client many times larger.
  const link = openLink<UiMessage>(channel, {
    message: (raw) => receive(raw as HostMessage),
    close,
    dropped: (count) =>
      onError(
        new Error(`${count} progress and log reports were dropped: the host read too slowly.`),
      ),
  });

  function receive(message: HostMessage): void {
    if (message.type === 'attached') hello();
    else if (message.client !== client) return;
    else if (message.type === 'refused') onError(new Error(message.message));
    else if (message.type === 'cancel') abort(message.id, message.code);
    else if (message.type === 'call') void answer(message);
  }

  async function answer({ id, tool, args }: HostMessage & { type: 'call' }): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const send = (message: UiMessage) => signal.aborted || link.send(message);
    const notify = (notification: CallNotification) =>
      void send({ type: 'notify', client, id, notification });
    running.set(id, controller);
    try {
      const handler = tools.handlers.get(tool);
      if (!handler) throw new Error(`The UI no longer has the tool "${tool}".`);
      const value = await handler(args, {
        signal,
        progress: (progress) => notify({ ...progress, type: 'progress' }),
        log: (entry) => notify({ ...entry, type: 'log' }),
      });
      send({ type: 'return', client, id, value });
    } catch (thrown) {
      const message = thrown instanceof Error ? thrown.message : String(thrown);
      send({ type: 'throw', client, id, message });
    }
    if (running.get(id) === controller) running.delete(id);
  }

  function abort(id: number, why: string): void {
    running.get(id)?.abort(new DOMException(`The call ended: ${why}`, 'AbortError'));
    running.delete(id);
  }

  function hello(): void {
    if (closed) return;
    const answers = [...tools.handlers.keys()];
    link.send({ type: 'hello', client, extension, answers, declares: tools.declares });
  }

  function bye(): void {
    link.send({ type: 'bye', client });
    for (const id of running.keys()) abort(id, 'UNAVAILABLE');
  }

  function close(): void {
    if (closed) return;
    closed = true;
    bye();
    link.release();
    globalThis.removeEventListener?.('pagehide', bye);
    globalThis.removeEventListener?.('pageshow', hello);
  }

  // A browser does not tell a port that the page at its other end has gone, or has come back.
  globalThis.addEventListener?.('pagehide', bye);
  globalThis.addEventListener?.('pageshow', hello);
  hello();
  return {
    setTools(next) {
      tools = readTools(next);
      hello();
    },
    close,
  };
}
