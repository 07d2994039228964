import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { type Handlers, isJsonObject, type JsonObject } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { META, MODERN_REVISION } from '@toolyard/mcp/protocol';
import { agreedRevision } from '../protocol/messages.js';
import {
  CLIENT_CAPABILITIES,
  type ClientCapability,
  capabilitiesToPassOn,
  declarationOf,
  declares,
} from './capabilities.js';
import { checkDeclared, handlersThat } from './handlers.js';
import { type Question, refusal } from './question.js';

/** After one of these an extension may have state, which a restart would lose. */
const USES_AN_EXTENSION = /^(tools\/call|prompts\/get|resources\/(read|subscribe)|tasks\/\w+)$/;
const ROOTS_WITHHELD =
  'roots/list is refused outside a call. Give the extension its folders in the config, or list "roots" in gateway.client_capabilities.';

/** The way to a client that is being served. */
export interface ServedClient {
  ask(question: Question, extension: string): Promise<JsonObject>;
  reportVisit(notice: { elicitationId?: string }): void;
  /** Hears that the client has declared other capabilities. */
  redeclared?(): void;
}

/** The handlers of extensions that have one client. They declare what it did, and put every question to it. */
export class ClientHandlers {
  readonly handlers: Handlers;
  readonly #rootsWatchers = new Set<() => void>();
  #served: ServedClient | undefined;
  #onServed = (): void => undefined;
  readonly #isServed = new Promise<void>((resolve) => {
    this.#onServed = resolve;
  });
  #isModern = false;
  #hasRoots = false;
  #isSettled = false;
  readonly #allowed: readonly ClientCapability[];
  readonly #sharesRoots: boolean;

  /**
   * `listed` is the most that extensions are told of. Roots are given outside a call only if listed.
   * Then `folder`, if given, is the root of a client that cannot be asked for any.
   */
  constructor(
    listed: readonly ClientCapability[] | undefined,
    private readonly folder?: string,
  ) {
    this.#allowed = listed ?? CLIENT_CAPABILITIES;
    this.#sharesRoots = listed?.includes('roots') ?? false;
    this.handlers = {
      ...handlersThat(async (question, extension) => {
        checkDeclared(question, this.handlers.capabilities ?? {});
        if (question.method === 'roots/list' && !this.#sharesRoots) throw refusal(ROOTS_WITHHELD);
        if (question.method === 'roots/list' && folder && (this.#isModern || !this.#hasRoots))
          return { roots: [{ uri: pathToFileURL(folder).href }] };
        await this.#isServed;
        if (this.#served && !this.#isModern) return this.#served.ask(question, extension);
        throw refusal(
          `${question.method} is refused, because a client of MCP ${MODERN_REVISION} can be asked only during one of its calls.`,
        );
      }),
      elicitationComplete: (notice) => this.#served?.reportVisit(notice),
      capabilities: {},
      watchRoots: (changed) => {
        this.#rootsWatchers.add(changed);
        return () => void this.#rootsWatchers.delete(changed);
      },
    };
  }

  serve(client: ServedClient): void {
    this.#served = client;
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
    this.#hasRoots = declares(passed, 'roots');
    if (this.#sharesRoots && this.folder) declared.roots = {};
    const reportsChanges = isJsonObject(own.roots) && own.roots.listChanged === true;
    if (this.#sharesRoots && reportsChanges) declared.roots = { listChanged: true };
    if (isDeepStrictEqual(declared, this.handlers.capabilities)) return;
    this.handlers.capabilities = declared;
    this.#served?.redeclared?.();
  }
}
