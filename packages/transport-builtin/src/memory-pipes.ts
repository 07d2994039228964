import { messageOf } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import type { Pipe, PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';

/** Two pipes, each of which receives what the other sends. Closing one closes both. */
export function memoryPipes(): [Pipe, Pipe] {
  const [left, right] = [new MemoryPipe(), new MemoryPipe()];
  left.peer = right;
  right.peer = left;
  return [left, right];
}

class MemoryPipe implements Pipe {
  onmessage?: Pipe['onmessage'];
  onclose?: Pipe['onclose'];
  peer: MemoryPipe | undefined;
  #early: PipeMessage[] | undefined = [];

  async start(): Promise<void> {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const message of early) this.onmessage?.(message);
  }

  async send(message: PipeMessage, options: object = {}): Promise<void> {
    const { peer } = this;
    if (!peer) throw new Error('The builtin connection is closed.');
    const copy = copyOf(message);
    if (peer.#early) peer.#early.push(copy);
    else if ('relatedRequestId' in options && options.relatedRequestId !== undefined) {
      // This is how a log or a question finds its own call among several.
      peer.onmessage?.(copy, { relatedRequestId: options.relatedRequestId });
    } else peer.onmessage?.(copy);
  }

  async close(): Promise<void> {
    const { peer } = this;
    if (!peer) return;
    this.peer = undefined;
    peer.peer = undefined;
    this.onclose?.();
    peer.onclose?.();
  }
}

/** Passing through JSON shares no object, and makes a server behave as it does over stdio. */
function copyOf(message: PipeMessage): PipeMessage {
  try {
    return parseJson(stringifyJson(message)) as PipeMessage;
  } catch (error) {
    if (!('result' in message)) throw error;
    // A server only logs an answer that it fails to send, which would leave the caller waiting.
    const reason = `The server's answer is not JSON: ${messageOf(error)}`;
    return {
      jsonrpc: '2.0',
      id: message.id,
      error: { code: RPC_CODE.internalError, message: reason },
    };
  }
}
