import { PROTOCOL_VERSION } from './messages.js';

type ChannelEvent = 'message' | 'open' | 'close' | 'error';
type Listener = (event: object) => void;

/** A `MessagePort` of a browser or of Node, or a `WebSocket` of a browser, of Node or of `ws`. */
export type Channel = {
  addEventListener(type: ChannelEvent, listener: Listener): void;
  removeEventListener(type: ChannelEvent, listener: Listener): void;
} & (
  | { postMessage(text: string): void; start?(): void }
  | { send(text: string): void; readonly readyState: number }
);

/** Our messages on a channel that may carry others too. */
export interface Link<Outgoing> {
  /** False when the channel is no longer open. Throws if the message is not JSON. */
  send(message: Outgoing): boolean;
  /** Stops listening. The channel stays open: it is its owner's to close. */
  release(): void;
}

const CONNECTING = 0;
const OPEN = 1;

export function openLink<Outgoing extends object>(
  channel: Channel,
  on: { message(message: Record<string, unknown>): void; close(): void },
): Link<Outgoing> {
  const unsent: string[] = [];
  const write = (text: string): boolean => {
    if ('postMessage' in channel) channel.postMessage(text);
    else if (channel.readyState === OPEN) channel.send(text);
    else if (channel.readyState === CONNECTING) unsent.push(text);
    else return false;
    return true;
  };
  const listeners: [ChannelEvent, Listener][] = [
    [
      'message',
      (event) => {
        const message = 'data' in event ? parse(event.data) : undefined;
        if (message) on.message(message);
      },
    ],
    ['open', () => unsent.splice(0).forEach(write)],
    ['close', () => on.close()],
  ];
  for (const [type, listener] of listeners) channel.addEventListener(type, listener);
  // A `ws` socket throws an error that nobody listens for. `close` follows and does the work.
  channel.addEventListener('error', ignore);
  if ('postMessage' in channel) channel.start?.();
  return {
    send: (message) => write(JSON.stringify({ toolyard: PROTOCOL_VERSION, ...message })),
    release() {
      for (const [type, listener] of listeners) channel.removeEventListener(type, listener);
    },
  };
}

function ignore(): void {}

function parse(data: unknown): Record<string, unknown> | undefined {
  if (typeof data !== 'string' || !data.includes('"toolyard"')) return undefined;
  try {
    const message = JSON.parse(data);
    return typeof message?.toolyard === 'number' ? message : undefined;
  } catch {
    // What is not JSON is other traffic on a shared channel.
    return undefined;
  }
}
