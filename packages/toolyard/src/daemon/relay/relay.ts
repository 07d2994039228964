import { randomUUID } from 'node:crypto';
import type { Duplex, Readable, Writable } from 'node:stream';
import type { JsonObject } from '@toolyard/core';
import { messageOf, ToolyardError } from '@toolyard/core/errors';
import { copyExactNumber, isJsonObject } from '@toolyard/core/json';
import { settlesWithin } from '@toolyard/core/timing';
import { type Connection, lostRequest } from '../client/connection.js';
import { Lines } from '../lines.js';
import { Conversation } from './conversation.js';
import { isRequest, lineOf, messagesIn } from './messages.js';
import { QuestionIds } from './question-ids.js';

/** How long the client's requests wait for a new gateway to take up its subscriptions. */
const RESUME_MS = 15_000;
const LOOK_EVERY_MS = 1000;

/** A gateway: a session in the daemon, or one in this process. */
export interface Gateway {
  stream: Duplex;
  connection?: Connection;
}

/** Where a relay gets its next gateway. */
export interface Gateways {
  /** Whether one should be sought although the client asks for nothing. */
  isAtHand(): boolean;
  next(): Promise<Gateway>;
}

/** Passes MCP between a client and a gateway, line by line, and moves the client on when that has gone. */
export class Relay {
  readonly #conversation = new Conversation();
  readonly #questions = new QuestionIds();
  /** The relay's own requests, by id. */
  readonly #asked = new Map<unknown, (answer: JsonObject | undefined) => void>();
  /** The lines of one read, while there is no gateway to take them. */
  readonly #held: Buffer[] = [];
  #gateway: Gateway | undefined;
  #isMoving = false;
  #hasEnded = false;
  #finish = (): void => undefined;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly gateways: Gateways,
    private readonly warn: (text: string) => void,
  ) {}

  /** Resolves when the input has ended or `signal` has aborted, and the gateway has answered what it will. */
  async run(first: Gateway, signal: AbortSignal): Promise<void> {
    const { input, output } = this;
    const lines = new Lines();
    const timer = setInterval(() => this.#moveIfAtHand(), LOOK_EVERY_MS);
    try {
      await new Promise<void>((resolve, reject) => {
        this.#finish = resolve;
        const take = (chunk: Buffer): void => {
          try {
            this.#held.push(...lines.push(chunk));
            this.#pass();
          } catch (error) {
            reject(error);
          }
        };
        const end = (): void => {
          if (this.#hasEnded) return;
          this.#hasEnded = true;
          input.off('data', take).pause();
          this.#held.push(...lines.end());
          this.#pass();
        };
        this.#use(first);
        input.on('data', take).on('end', end).on('close', end).on('error', end);
        output.on('drain', () => this.#gateway?.stream.resume()).on('error', () => resolve());
        // A client that has stopped reading must not keep a process that is to stop.
        const stop = (): void => {
          end();
          this.#gateway?.stream.resume();
        };
        signal.addEventListener('abort', stop);
        if (signal.aborted) stop();
      });
    } finally {
      this.#hasEnded = true;
      clearInterval(timer);
      this.#gateway?.stream.destroy();
    }
  }

  #use(gateway: Gateway): void {
    const { stream, connection } = gateway;
    const lines = new Lines();
    this.#gateway = gateway;
    connection?.watch(() => this.#conversation.isWaiting || this.#isMoving || this.#hasEnded);
    stream.on('data', (chunk: Buffer) => {
      try {
        for (const line of lines.push(chunk)) this.#fromGateway(line);
      } catch (error) {
        this.warn(messageOf(error));
        stream.destroy();
      }
      if (this.output.writableNeedDrain && !this.#hasEnded) stream.pause();
    });
    const lost = (): void => this.#lose(gateway);
    const ended = (): void => {
      const [farewell] = lines.end().flatMap((line) => messagesIn(line).messages);
      if (typeof farewell?.bytesTaken === 'number')
        this.#held.unshift(...this.#conversation.takeBack(farewell.bytesTaken));
      lost();
    };
    stream
      .on('drain', () => this.#pass())
      .on('end', ended)
      .on('close', lost)
      .on('error', lost)
      .resume();
    if (stream.destroyed) lost();
  }

  /** Sends on what the client has written, and reads more only once that has been taken. */
  #pass(): void {
    if (!this.#gateway && !this.#isMoving) this.#withoutGateway();
    const stream = this.#isMoving ? undefined : this.#gateway?.stream;
    if (stream) for (const line of this.#held.splice(0)) this.#toGateway(line, stream);
    if (this.#hasEnded) {
      if (stream) stream.end();
      else if (!this.#isMoving) this.#finish();
    } else if (this.#held.length > 0 || stream?.writableNeedDrain) this.input.pause();
    else this.input.resume();
  }

  /** Only a request is a reason to start a daemon that the user has stopped. */
  #withoutGateway(): void {
    for (let line = this.#held[0]; line; line = this.#held[0]) {
      const { messages, isBatch } = messagesIn(line);
      const requests = messages.filter(isRequest);
      if (requests.some(({ method }) => isBatch || method !== 'ping')) return void this.#move();
      for (const ping of requests)
        this.#tell([copyExactNumber(ping, 'id', { jsonrpc: '2.0', id: ping.id, result: {} })]);
      if (requests.length === 0)
        for (const message of messages) this.#conversation.fromClient(message);
      this.#held.shift();
    }
  }

  #toGateway(line: Buffer, stream: Duplex): void {
    const { messages, isBatch } = messagesIn(line);
    const offset = this.#gateway?.connection?.channel.socket.bytesWritten;
    const sent = offset === undefined ? undefined : { line, offset };
    for (const message of messages) this.#conversation.fromClient(message, sent);
    const outcomes = messages.map((message) => this.#questions.toGateway(message));
    const kept = messages.filter((_, index) => outcomes[index] !== 'stale');
    if (outcomes.every((outcome) => outcome === 'same')) stream.write(line);
    else if (kept[0]) stream.write(lineOf(isBatch ? kept : kept[0]));
  }

  #fromGateway(line: Buffer): void {
    const { messages, isBatch } = messagesIn(line);
    const [message] = messages;
    const own = message?.method === undefined && this.#asked.get(message?.id);
    if (own) return void own(message);
    const [instead] = messages.map((one) => this.#conversation.fromGateway(one));
    if (isBatch || !message) this.output.write(line);
    else if (instead) this.#tell(instead);
    else this.output.write(this.#questions.toClient(message) ? lineOf(message) : line);
  }

  #lose(gateway: Gateway): void {
    if (this.#gateway !== gateway) return;
    this.#gateway = undefined;
    gateway.stream.destroy();
    for (const settle of this.#asked.values()) settle(undefined);
    const isLast = this.#hasEnded || this.#isMoving;
    this.#tell(this.#questions.withdrawAll());
    this.#tell(this.#conversation.fail(lostRequest(gateway.connection?.isHung ?? false), isLast));
    if (!this.#hasEnded) this.#moveIfAtHand();
    this.#pass();
  }

  #moveIfAtHand(): void {
    if (this.#gateway || this.#isMoving || this.#hasEnded) return;
    if (this.#conversation.isWaiting || this.gateways.isAtHand()) void this.#move();
  }

  async #move(): Promise<void> {
    this.#isMoving = true;
    try {
      const gateway = await this.gateways.next();
      this.#use(gateway);
      const send = (message: JsonObject) =>
        void (gateway.stream.writable && gateway.stream.write(lineOf(message)));
      const ask = (method: string, params: JsonObject) => this.#ask(method, params, gateway, send);
      await settlesWithin(RESUME_MS, this.#conversation.resume(ask, send));
      if (!this.#gateway) throw new Error('The daemon ended again.');
      this.#tell(this.#conversation.changes());
    } catch (cause) {
      const error = new ToolyardError(
        'UNAVAILABLE',
        `Toolyard could not be started again: ${messageOf(cause)}`,
      );
      this.warn(error.message);
      for (const line of this.#held.splice(0))
        for (const message of messagesIn(line).messages) this.#conversation.fromClient(message);
      this.#tell(this.#conversation.fail(error, true));
    }
    this.#isMoving = false;
    this.#pass();
  }

  async #ask(
    method: string,
    params: JsonObject,
    gateway: Gateway,
    send: (message: JsonObject) => void,
  ): Promise<void> {
    if (this.#gateway !== gateway) return;
    const id = randomUUID();
    const answer = await new Promise<JsonObject | undefined>((resolve) => {
      this.#asked.set(id, resolve);
      send({ jsonrpc: '2.0', id, method, params });
    });
    this.#asked.delete(id);
    if (isJsonObject(answer?.error))
      this.warn(`The client's ${method} could not be renewed: ${answer.error.message}`);
  }

  #tell(messages: readonly JsonObject[]): void {
    for (const message of messages) this.output.write(lineOf(message));
  }
}
