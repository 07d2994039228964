import type { ToolyardError } from '@toolyard/core';
import type { Message } from '../worker/protocol.js';

/** A way to exchange the protocol's messages with a plugin. */
export interface Channel {
  send(message: Message): void;
  /** Gives up one request. Absent where only ending the whole channel can do that. */
  abandon?(id: number): void;
  /** Resolves when nothing of it is left. */
  close(force: boolean): Promise<void>;
}

export interface ChannelListener {
  /** The message is the plugin's, so nothing of its shape is known. */
  message(message: object): void;
  /** A line that is not part of the protocol. */
  printed(line: string, stream: 'stdout' | 'stderr'): void;
  /** One request will get no answer. */
  failed(id: Message['id'], error: ToolyardError): void;
  /** `how` completes the sentence "The plugin …". `lastLine` is of its stderr, and for the host alone. */
  ended(how: string, lastLine?: string): void;
}

export type OpenChannel = (listener: ChannelListener) => Promise<Channel>;
