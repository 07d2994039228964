import { isDeepStrictEqual } from 'node:util';
import {
  type ExtensionManager,
  type Handlers,
  isJsonObject,
  type JsonObject,
} from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { META, MODERN_REVISION } from '@toolyard/mcp/protocol';
import type { LegacySession } from '../legacy/legacy-session.js';
import type { StdioClient } from '../options.js';
import { agreedRevision } from '../protocol/messages.js';
import {
  CLIENT_CAPABILITIES,
  type ClientCapability,
  capabilitiesToPassOn,
  declarationOf,
  declares,
} from '../questions/capabilities.js';
import { checkDeclared, handlersThat } from '../questions/handlers.js';
import { refusal } from '../questions/question.js';
import { type ReadAhead, readAhead } from './read-ahead.js';

/** After one of these an extension may have state, which a restart would lose. */
const USES_AN_EXTENSION = /^(tools\/call|prompts\/get|resources\/(read|subscribe))$/;
const ROOTS_WITHHELD =
  'roots/list is refused outside a call. Give the extension its folders in the config, or list "roots" in gateway.client_capabilities.';

/** Options of `stdioClient`. */
export interface StdioClientOptions {
  /** Default: the process's standard input. */
  input?: NodeJS.ReadableStream;
  /**
   * The most that extensions are told of. Default: all that the client declares. Only if `roots` is
   * listed here are they given outside a call, since a server may use them in place of its own folders.
   */
  capabilities?: readonly ClientCapability[] | undefined;
}

/**
 * Waits for the first request on stdio, for a second at most, so that extensions can be told at their
 * start what this client can answer. Call it before the manager is made.
 */
export async function stdioClient(options: StdioClientOptions = {}): Promise<StdioClient> {
  const { input = process.stdin, capabilities } = options;
  const client = new SoleClient(input, capabilities);
  client.ahead = await readAhead(input, (message) => client.hear(message));
  return client;
}

/** What `stdioClient` gives, with the members that only `serveStdio` uses. */
export class SoleClient implements StdioClient {
  readonly handlers: Handlers;
  ahead: ReadAhead | undefined;
  readonly #rootsWatchers = new Set<() => void>();
  #served: { manager: ExtensionManager; session: LegacySession } | undefined;
  #onServed = (): void => undefined;
  readonly #isServed = new Promise<void>((resolve) => {
    this.#onServed = resolve;
  });
  #isModern = false;
  #isSettled = false;
  readonly #allowed: readonly ClientCapability[];
  readonly #sharesRoots: boolean;

  constructor(
    readonly input: NodeJS.ReadableStream,
    listed: readonly ClientCapability[] | undefined,
  ) {
    this.#allowed = listed ?? CLIENT_CAPABILITIES;
    this.#sharesRoots = listed?.includes('roots') ?? false;
    this.handlers = {
      ...handlersThat(async (question) => {
        checkDeclared(question, this.handlers.capabilities ?? {});
        if (question.method === 'roots/list' && !this.#sharesRoots) throw refusal(ROOTS_WITHHELD);
        await this.#isServed;
        if (this.#served && !this.#isModern) return this.#served.session.ask(question);
        throw refusal(
          `${question.method} is refused, because a client of MCP ${MODERN_REVISION} can be asked only during one of its calls.`,
        );
      }),
      elicitationComplete: (notice) => this.#served?.session.reportVisit(notice),
      capabilities: {},
      watchRoots: (changed) => {
        this.#rootsWatchers.add(changed);
        return () => void this.#rootsWatchers.delete(changed);
      },
    };
  }

  servedBy(manager: ExtensionManager, session: LegacySession): void {
    this.#served = { manager, session };
    this.#onServed();
  }

  /** Takes note of a message before it is served. */
  hear({ method, params }: PipeMessage): void {
    if (method === 'notifications/roots/list_changed' && this.#sharesRoots)
      for (const changed of this.#rootsWatchers) changed();
    if (this.#isSettled || !isJsonObject(params)) return;
    const { protocolVersion, capabilities, _meta } = params;
    if (isJsonObject(_meta) && _meta[META.protocolVersion])
      this.#declare(_meta[META.clientCapabilities], MODERN_REVISION);
    else if (method === 'initialize') this.#declare(capabilities, agreedRevision(protocolVersion));
    this.#isSettled = this.#served !== undefined && USES_AN_EXTENSION.test(method ?? '');
  }

  #declare(given: unknown, revision: string): void {
    this.#isModern = revision === MODERN_REVISION;
    const own = isJsonObject(given) ? given : {};
    const passed = capabilitiesToPassOn(own, revision);
    const declared: JsonObject = declarationOf(
      this.#allowed.filter((name) => declares(passed, name)),
    );
    const reportsChanges = isJsonObject(own.roots) && own.roots.listChanged === true;
    if (this.#sharesRoots && reportsChanges) declared.roots = { listChanged: true };
    if (isDeepStrictEqual(declared, this.handlers.capabilities)) return;
    this.handlers.capabilities = declared;
    if (this.#served) restartAll(this.#served.manager);
  }
}

/** A server is told of capabilities only at its start, and an idle one's saved list was made for others. */
function restartAll(manager: ExtensionManager): void {
  const running = manager.status().filter(({ state }) => state !== 'stopped' && state !== 'failed');
  // A failure shows in the extension's status.
  void Promise.allSettled(running.map(({ name }) => manager.restartExtension(name)));
}
