import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Caller, isJsonObject } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { HEADER, LEGACY_REVISIONS, MODERN_REVISION, RPC_CODE } from '@toolyard/mcp/protocol';
import { withoutAbsentMembers } from '../protocol/absent-members.js';
import { hasBatches, identityOf } from '../protocol/messages.js';
import { Peer } from '../protocol/peer.js';
import type { Service } from '../service.js';
import type { WireTool } from '../tools/wire-tool.js';
import type { Admission } from './admission.js';
import { Eras } from './eras.js';
import { HttpError, refuse } from './http-error.js';
import { readBody } from './read-body.js';
import { Reply } from './reply.js';
import { RequestBytes } from './request-bytes.js';
import { checkParamHeaders, checkStandardHeaders, headerOf } from './routing-headers.js';
import { Sessions } from './sessions.js';
import { whileAdmitted } from './while-admitted.js';

const MOST_IN_A_BATCH = 100;

/** MCP's streamable HTTP, with sessions for the revisions that have them. */
export class McpEndpoint {
  readonly sessions: Sessions;
  readonly #service: Service;
  readonly #admission: Admission;
  readonly #requestBytes = new RequestBytes();
  readonly #eras = new Eras();

  constructor(service: Service, admission: Admission) {
    this.sessions = new Sessions(service);
    this.#service = service;
    this.#admission = admission;
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const caller = await this.#admission.admit(request);
    if (request.method !== 'POST') return this.#streamOrEnd(request, response, caller);
    const { json, bytes } = await readBody(request, this.#service.settings.limits?.bodyBytes);
    const body = Array.isArray(json) ? json.map(withoutAbsentMembers) : withoutAbsentMembers(json);
    let release: (() => void) | undefined;
    try {
      if (Array.isArray(body)) {
        if (body.length > MOST_IN_A_BATCH)
          throw new HttpError(413, `A batch may hold at most ${MOST_IN_A_BATCH} messages.`);
        // Each message of a batch counts against the rate.
        for (const _further of body.slice(1)) await this.#admission.admit(request);
      }
      const era = this.#eras.of(request, body, bytes);
      // Cancellations and answers always get in, since they are what ends a request.
      const requests = itemsOf(body).filter(isRequest).length;
      if (requests > 0) release = this.#requestBytes.acquire(identityOf(caller), requests, bytes);
      if (era === 'modern' && isMessage(body))
        await this.#serveModern(body, request, response, caller);
      else await this.#serveLegacy(body, request, response, caller);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      refuse(response, error, isMessage(body) && body.method !== undefined ? body : undefined);
    } finally {
      release?.();
    }
  }

  async #serveModern(
    message: PipeMessage,
    request: IncomingMessage,
    response: ServerResponse,
    caller: Caller,
  ): Promise<void> {
    const { id, method = '' } = message;
    if (id === undefined) return void response.writeHead(202).end();
    const params = isJsonObject(message.params) ? message.params : {};
    const revision = headerOf(request, HEADER.protocolVersion);
    if (!revision || revision === MODERN_REVISION) checkStandardHeaders(request, method, params);
    // With no sessions, what an extension keeps for a conversation is kept for the caller.
    const session = identityOf(caller);
    let tool: WireTool | undefined;
    if (method === 'tools/call' && typeof params.name === 'string') {
      tool = await this.#service.tools.lists.findAtHand(params.name, { caller, session });
      checkParamHeaders(request, tool?.plain.inputSchema, params.arguments);
    }
    if (response.destroyed) return;
    const reply = new Reply(response, this.#service.backlog, session, modernStatusOf);
    const recheck = this.#admission.recheck(request, caller);
    const peer: Peer = new Peer(this.#service, {
      post: reply.send,
      callerNow:
        method === 'subscriptions/listen'
          ? whileAdmitted(response, recheck, () => {
              void peer.close();
              reply.end();
            })
          : recheck,
      session,
      shared: true,
      tool,
    });
    response.on('close', () => peer.close());
    await peer.receive(message, caller);
    reply.end();
  }

  async #serveLegacy(
    body: unknown,
    request: IncomingMessage,
    response: ServerResponse,
    caller: Caller,
  ): Promise<void> {
    const opens = isMessage(body) && body.method === 'initialize' && body.id !== undefined;
    const session = opens ? this.sessions.open(caller) : this.#sessionOf(request, caller);
    session.use(response, this.#admission.recheck(request, caller));
    if (opens) response.setHeader(HEADER.sessionId, session.id);
    const reply = new Reply(response, this.#service.backlog, session.owner);
    const send = Array.isArray(body)
      ? reply.forBatch(hasBatches(session.peer.revision))
      : reply.send;
    response.on('close', () => {
      if (!response.writableEnded) session.peer.legacy.questions.cutOff(send);
    });
    const serving = itemsOf(body)
      .map((item) => (isMessage(item) ? session.peer.receive(item, caller, send) : undefined))
      .filter((answered) => answered !== undefined);
    if (serving.length === 0) response.writeHead(202);
    await (serving.length === 1 ? serving[0] : Promise.all(serving));
    if (opens && (!session.peer.legacy.initialized || response.destroyed)) void session.end();
    reply.end();
  }

  #streamOrEnd(request: IncomingMessage, response: ServerResponse, caller: Caller): void {
    const { method = '', headers } = request;
    if (!['GET', 'DELETE'].includes(method) || headerOf(request, HEADER.sessionId) === undefined) {
      throw new HttpError(405, 'This is an MCP endpoint for streamable HTTP: POST to it.', {
        headers: { allow: 'POST' },
      });
    }
    const session = this.#sessionOf(request, caller);
    if (method === 'DELETE') {
      void session.end();
      response.end();
    } else if (/text\/event-stream|\*\/\*/i.test(headers.accept ?? '*/*')) {
      // A stream that opened now would hold the drain up until its timeout.
      if (this.#service.draining) throw new HttpError(503, 'The gateway is closing.');
      session.stream(response, this.#admission.recheck(request, caller));
    } else throw new HttpError(406, 'Accept text/event-stream to hear of changes.');
  }

  #sessionOf(request: IncomingMessage, caller: Caller) {
    const revision = headerOf(request, HEADER.protocolVersion);
    if (revision !== undefined && !LEGACY_REVISIONS.includes(revision)) {
      throw new HttpError(
        400,
        `Unsupported protocol version. A session speaks one of ${LEGACY_REVISIONS.join(', ')}.`,
      );
    }
    return this.sessions.find(headerOf(request, HEADER.sessionId), caller);
  }
}

function itemsOf(body: unknown): unknown[] {
  return Array.isArray(body) ? body : [body];
}

function isMessage(value: unknown): value is PipeMessage {
  return isJsonObject(value) && value.jsonrpc === '2.0';
}

function isRequest(value: unknown): boolean {
  return isMessage(value) && value.method !== undefined && value.id !== undefined;
}

function modernStatusOf({ error }: PipeMessage): number {
  if (error?.code === RPC_CODE.methodNotFound) return 404;
  return error?.code === RPC_CODE.missingCapability || error?.code === RPC_CODE.unsupportedVersion
    ? 400
    : 200;
}
