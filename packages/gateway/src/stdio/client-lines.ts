import { messageOf } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Backlog } from '../output/backlog.js';
import { MessageWriter } from '../output/message-writer.js';
import { Outbox } from '../output/outbox.js';
import { errorAnswer, type Send } from '../protocol/messages.js';

/** Cutting this client off ends the gateway, so one that sits in a debugger gets time. */
const STALL_MS = 600_000;
/** More than notices can take up, so that a flood of them does not keep a cancellation out. */
const PAUSE_AT_BYTES = 8 * 2 ** 20;

/** Writes lines to a client on stdio, and reads no more of its input while it is far behind. */
export class ClientLines {
  readonly outbox: Outbox;
  /** Resolves when the output has failed, or the client has been cut off. */
  readonly broken: Promise<unknown>;
  readonly #writer: MessageWriter;
  readonly #output: NodeJS.WritableStream;
  #input: NodeJS.ReadableStream | undefined;
  #isPaused = false;

  /** `isBusy` gives a further reason to pause the input. Call `pace` when it may have changed. */
  constructor(
    input: NodeJS.ReadableStream,
    output: NodeJS.WritableStream,
    backlog: Backlog,
    private readonly isBusy: () => boolean,
  ) {
    let cutOff = (): void => undefined;
    this.broken = new Promise<void>((resolve) => {
      cutOff = resolve;
      output.on('error', resolve);
    });
    this.#input = input;
    this.#output = output;
    this.outbox = new Outbox(
      { stream: output, defaultStallMs: STALL_MS, cutOff, onTaken: () => this.pace() },
      backlog,
    );
    void this.broken.then(() => this.outbox.close());
    this.#writer = new MessageWriter(
      this.outbox,
      backlog,
      (message) => `${encodeMessage(message)}\n`,
    );
  }

  readonly post: Send = (message) => {
    try {
      const isSent = this.#writer.send(message);
      if (message.method !== undefined && message.id !== undefined) this.pace();
      return isSent;
    } catch (cause) {
      return message.method === undefined && this.post(notJson(message, cause));
    }
  };

  /** An answer's text, or that of the error which takes its place. */
  encodeAnswer(answer: PipeMessage): string {
    try {
      return encodeMessage(answer);
    } catch (cause) {
      return encodeMessage(notJson(answer, cause));
    }
  }

  /** Sends answers as one array, given the text of each. */
  postBatch(answers: PipeMessage[], texts: string[]): void {
    this.#writer.sendBatch(answers, `[${texts.join(',')}]\n`);
  }

  /** Pauses or resumes the input. */
  pace(): void {
    const isFarBehind = this.outbox.waiting > PAUSE_AT_BYTES || this.isBusy();
    if (isFarBehind === this.#isPaused) return;
    this.#isPaused = isFarBehind;
    if (isFarBehind) this.#input?.pause();
    else this.#input?.resume();
  }

  /** Resolves when the output has passed on all that was sent. */
  flushed(): Promise<void> {
    return new Promise((resolve) => {
      this.outbox.whenEmpty(() => {
        this.outbox.watchUntilClosed();
        this.#output.write('', () => resolve());
      });
    });
  }

  /** Leaves the input paused for good. */
  stopReading(): void {
    this.#input?.pause();
    this.#input = undefined;
  }
}

function notJson(answer: PipeMessage, cause: unknown): PipeMessage {
  const message = `It cannot be sent, because it is not JSON: ${messageOf(cause)}`;
  return errorAnswer(answer, { code: RPC_CODE.internalError, message });
}
