import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Pipe, PipeMessage } from '../pipe.js';
import { RPC_CODE } from '../protocol/error-codes.js';
import { DEFAULT_MAX_BYTES, lineReader } from './line-reader.js';
import { readMessages } from './read-messages.js';

const MAX_JOINED_CHARS = 64 * 1024;

/** Options of `linePipe`. */
export interface LinePipeOptions {
  /** Gets one or more whole lines for the other side. */
  write(text: string): void;
  /** Ends whatever carries the lines. */
  close(): void | Promise<void>;
  /** Gets what came in that is no message. Default: it is dropped. */
  onNoise?(text: string): void;
  /** A longer message fails its own request, and nothing else. Default 128 MiB. */
  maxBytes?: number;
}

/** A pipe that is fed with bytes. */
export interface LinePipe extends Pipe {
  /** Takes bytes from the other side. Those that come before `start` are kept for it. */
  push(chunk: Uint8Array): void;
  /** Says that the other side is gone, and why. */
  end(reason?: Error): void;
}

/** JSON-RPC with one message a line over any byte stream, for a client or a server. */
export function linePipe(options: LinePipeOptions): LinePipe {
  const { maxBytes = DEFAULT_MAX_BYTES } = options;
  const done = Promise.resolve();
  const onMessage = (message: PipeMessage) => pipe.onmessage?.(message);
  const onNoise = (text: string) => options.onNoise?.(text);
  const reader = lineReader({
    maxBytes,
    onLine: (line) => readMessages(line, onMessage, onNoise),
    onTooLong: refuse,
  });
  let early: (() => void)[] | undefined = [];
  let unwritten = '';
  let ended = false;

  function flush(): void {
    if (unwritten === '') return;
    const text = unwritten;
    unwritten = '';
    try {
      options.write(text);
    } catch (error) {
      finish(new Error(`A message could not be written: ${messageOf(error)}`, { cause: error }));
    }
  }

  function finish(reason?: Error): void {
    if (ended) return;
    ended = true;
    pipe.onclose?.(reason);
  }

  function refuse({ id, method }: JsonObject = {}): void {
    const message = `A message was larger than the limit of ${maxBytes} bytes and was dropped. Ask for less at a time, or raise the limit.`;
    if (typeof id !== 'number' && typeof id !== 'string') {
      onNoise(message);
    } else if (method === undefined) {
      const data = new ToolyardError('TOO_LARGE', message, { details: { maxBytes } });
      onMessage({ jsonrpc: '2.0', id, error: { code: RPC_CODE.internalError, message, data } });
    } else {
      void pipe.send({ jsonrpc: '2.0', id, error: { code: RPC_CODE.invalidRequest, message } });
    }
  }

  const pipe: LinePipe = {
    async start() {
      const steps = early ?? [];
      early = undefined;
      for (const step of steps) step();
    },
    send(message) {
      if (ended) return done;
      let line: string;
      try {
        line = encodeMessage(message);
      } catch (error) {
        const reason = `It cannot be sent, because it is not JSON: ${messageOf(error)}`;
        return Promise.reject(new ToolyardError('INVALID_ARGUMENTS', reason, { cause: error }));
      }
      // The messages of one tick share one write, which is most of a small message's cost.
      if (unwritten === '') done.then(flush);
      unwritten += `${line}\n`;
      if (unwritten.length > MAX_JOINED_CHARS) flush();
      return done;
    },
    async close() {
      flush();
      finish();
      await options.close();
    },
    push(chunk) {
      if (early) early.push(() => pipe.push(chunk));
      else if (!ended) reader.push(chunk);
    },
    end(reason) {
      if (early) return void early.push(() => pipe.end(reason));
      if (!ended) reader.end();
      finish(reason);
    },
  };
  return pipe;
}
