import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Pipe, PipeMessage } from '../pipe.js';
import { RPC_CODE } from '../protocol/error-codes.js';
import { DEFAULT_MAX_BYTES, lineReader } from './line-reader.js';
import { type LineTarget, LineWriter } from './line-writer.js';
import { readMessages } from './read-messages.js';

/** Options of `linePipe`. */
export interface LinePipeOptions extends LineTarget {
  /** Ends whatever carries the lines. */
  close(): void | Promise<void>;
  /** Gets what came in that is no message. Default: it is dropped. */
  onNoise?(text: string): void;
  /** Gets the items of a JSON array together, unchecked. Default: its messages arrive one by one. */
  onBatch?(items: unknown[]): void;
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
  const onText = (text: string) => pipe.ontext?.(text);
  const listener = { onMessage, onNoise, onText, onBatch: options.onBatch, refuse: refuseRequest };
  const reader = lineReader({
    maxBytes,
    onLine: (line) => readMessages(line, listener),
    onTooLong: refuse,
  });
  const writer = new LineWriter(options, finish);
  let early: (() => void)[] | undefined = [];
  let ended = false;

  function finish(reason?: Error): void {
    if (ended) return;
    ended = true;
    for (const id of writer.discard()) {
      const message =
        'The connection ended before the request could be written, so it did not run.';
      failRequest(id, new ToolyardError('UNAVAILABLE', message));
    }
    pipe.onclose?.(reason);
  }

  function failRequest(id: string | number, data: ToolyardError): void {
    const error = { code: RPC_CODE.internalError, message: data.message, data };
    onMessage({ jsonrpc: '2.0', id, error });
  }

  function refuse(outline: JsonObject = {}): void {
    const { id, method } = outline;
    const message = `A message was larger than the limit of ${maxBytes} bytes and was dropped. Ask for less at a time, or raise the limit.`;
    if (typeof id !== 'number' && typeof id !== 'string') {
      onNoise(message);
    } else if (method === undefined || method === null) {
      failRequest(id, new ToolyardError('TOO_LARGE', message, { details: { maxBytes } }));
    } else {
      refuseRequest(outline, message);
    }
  }

  function refuseRequest(request: JsonObject, message: string): void {
    const error = { code: RPC_CODE.invalidRequest, message };
    const answer = { jsonrpc: '2.0', id: request.id, error } as PipeMessage;
    void pipe.send(copyExactNumber(request, 'id', answer));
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
      writer.add(message, line);
      return done;
    },
    async close() {
      writer.flush();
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
      writer.flush();
      finish(reason);
    },
  };
  return pipe;
}
