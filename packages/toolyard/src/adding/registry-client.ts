import { ToolyardError } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { fetchBytes } from '@toolyard/sdk/http';
import { usageError } from '../cli/usage-error.js';
import {
  type Listed,
  listedSchema,
  pageSchema,
  type Summary,
  summarySchema,
} from './registry-schema.js';

const OFFICIAL = 'https://registry.modelcontextprotocol.io';
const TIMEOUT_MS = 30_000;
const MAX_BYTES = 10_000_000;
const MAX_PAGES = 10;
const MAX_MATCHES = 100;

/** A server's name in a registry, with a version after `@` if one is wanted. */
export const REGISTRY_NAME = /^([a-z\d][a-z\d.-]*\/[\w.-]+)(?:@(\S+))?$/i;

/** The MCP Registry, or the one with its API that `TOOLYARD_REGISTRY` names. */
export class RegistryClient {
  readonly #base: URL;

  constructor(
    private readonly signal: AbortSignal,
    private readonly environment: Record<string, string | undefined> = process.env,
  ) {
    const address = environment.TOOLYARD_REGISTRY?.trim() || OFFICIAL;
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
      throw usageError(`TOOLYARD_REGISTRY must be a URL, such as ${OFFICIAL}.`);
    }
    this.#base = new URL(address);
    this.#base.pathname = this.#base.pathname.replace(
      /(?:\/v0(?:\.1)?(?:\/servers)?)?\/*$/,
      '/v0.1/',
    );
  }

  /** One version of a server, or `undefined` if the registry has none. */
  async server(name: string, version = 'latest'): Promise<Listed | undefined> {
    const body = await this.#get(
      `servers/${encodeURIComponent(name)}/versions/${encodeURIComponent(version)}`,
    );
    if (body === undefined) return undefined;
    const { data, error } = listedSchema.safeParse(body);
    if (!data)
      throw this.#strange(`${error.issues[0]?.path.join('.') || 'the server'} has the wrong form`);
    if (data.server.name.toLowerCase() !== name.toLowerCase())
      throw this.#strange('it names another server');
    return data;
  }

  /** The servers with this text in their names, but for deleted ones. */
  async search(text: string): Promise<{ servers: Summary[]; hasMore: boolean }> {
    const found = new Map<string, Summary>();
    let cursor: string | null | undefined;
    for (let pages = 0; pages < MAX_PAGES && found.size < MAX_MATCHES; pages++) {
      const query = {
        search: text,
        version: 'latest',
        limit: `${MAX_MATCHES}`,
        ...(cursor && { cursor }),
      };
      const page = pageSchema.safeParse(
        await this.#get(`servers?${new URLSearchParams(query)}`),
      ).data;
      if (!page) throw this.#strange('it has no list of servers');
      // One publisher's malformed record does not spoil the search.
      for (const summary of (page.servers ?? []).flatMap(
        (it) => summarySchema.safeParse(it).data ?? [],
      )) {
        if (summary.status !== 'deleted' && REGISTRY_NAME.test(summary.name))
          found.set(summary.name, summary);
      }
      cursor = page.metadata?.nextCursor;
      if (!cursor) break;
    }
    const servers = [...found.values()].slice(0, MAX_MATCHES);
    return { servers, hasMore: Boolean(cursor) || found.size > MAX_MATCHES };
  }

  async #get(path: string): Promise<unknown> {
    const { environment } = this;
    const { origin } = this.#base;
    const request = { environment, maxBytes: MAX_BYTES, headers: { accept: 'application/json' } };
    const retryUntil = Date.now() + TIMEOUT_MS;
    const { ok, status, bytes } = await withTimeout(
      TIMEOUT_MS,
      (signal) => fetchBytes(new URL(path, this.#base), { ...request, retryUntil, signal }),
      { signal: this.signal },
    ).catch((cause) => {
      if (this.signal.aborted || !(cause instanceof ToolyardError)) throw cause;
      const message = `The registry at ${origin} could not be read. ${cause.message.replace(/\.?$/, '.')} Check the network, or TOOLYARD_REGISTRY.`;
      throw new ToolyardError(cause.code, message, { cause });
    });
    if (status === 404) return undefined;
    if (!ok) {
      throw new ToolyardError(
        'UNAVAILABLE',
        `The registry at ${origin} answered with status ${status}. Try again later.`,
      );
    }
    try {
      return JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      throw this.#strange('it is not JSON');
    }
  }

  #strange(reason: string): ToolyardError {
    const message = `The answer of ${this.#base.origin} cannot be used: ${reason}. Check that TOOLYARD_REGISTRY names a registry with the API v0.1.`;
    return new ToolyardError('PROTOCOL', message);
  }
}
