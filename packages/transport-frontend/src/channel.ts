import { parseJson, stringifyJson } from '@toolyard/core/json';
import { PROTOCOL_VERSION } from './messages.js';
import { type Heading, SocketWriter } from './socket-writer.js';

type ChannelEvent = 'message' | 'open' | 'close' | 'error';
type Listener = (event: object) => void;

/** A `MessagePort` of a browser or of Node, or a `WebSocket` of a browser, of Node or of `ws`. */
export type Channel = {
  addEventListener(type: ChannelEvent, listener: Listener): void;
  removeEventListener(type: ChannelEvent, listener: Listener): void;
} & (
  | { postMessage(text: string): void; start?(): void }
  | { send(text: string): void; readonly readyState: number; readonly bufferedAmount?: number }
);

/** Our messages on a channel that may carry others too. */
export interface Link<Outgoing> {
  /** False when the channel is no longer open. Throws if the message is not JSON. */
  send(message: Outgoing): boolean;
  /** Stops listening. The channel stays open: it is its owner's to close. */
  release(): void;
}

export function openLink<Outgoing extends Heading>(
  channel: Channel,
  on: {
    message(message: Record<string, unknown>): void;
    close(): void;
    dropped?(count: number): void;
  },
): Link<Outgoing> {
  const writer =
    'postMessage' in channel ? portWriter(channel) : new SocketWriter(channel, on.dropped);
  const listeners: [ChannelEvent, Listener][] = [
    [
      'message',
      (event) => {
        const message = 'data' in event ? parse(event.data) : undefined;
        if (message) on.message(message);
      },
    ],
    ['open', () => writer.flush()],
    ['close', () => on.close()],
  ];
  for (const [type, listener] of listeners) channel.addEventListener(type, listener);
  // A `ws` socket throws an error that nobody listens for. `close` follows and does the work.
  channel.addEventListener('error', ignore);
  if ('postMessage' in channel) channel.start?.();
  return {
    send: (message) =>
      writer.write(message, stringifyJson({ toolyard: PROTOCOL_VERSION, ...message })),
    release() {
      for (const [type, listener] of listeners) channel.removeEventListener(type, listener);
    },
  };
}

/** A port does not say how much of what was posted is unread. */
function portWriter(port: { postMessage(text: string): void }) {
  return {
    write(_heading: Heading, text: string): boolean {
      port.postMessage(text);
      return true;
    },
    flush: ignore,
  };
}

function ignore(): void {}

function parse(data: unknown): Record<string, unknown> | undefined {
  if (typeof data !== 'string' || !data.includes('"toolyard"')) return undefined;
  try {
    const message = parseJson(data) as Record<string, unknown> | null;
    return typeof message?.toolyard === 'number' ? message : undefined;
  } catch {
    // What is not JSON is other traffic on a shared channel.
    return undefined;
  }
}
