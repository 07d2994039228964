import type { JsonObject, Progress } from '@toolyard/core';
import type { HostLink } from './host-link.js';
import type { CallParams, InitializeParams, Message } from './protocol.js';

const LEVELS = { debug: 'debug', info: 'info', warn: 'warning', error: 'error' };

/** What `setup` gets. With `call`, what it sends to the host belongs to that call. */
export class SetupContext {
  readonly plugin: { name: string; version: string };
  readonly config: JsonObject;
  readonly services: JsonObject = {};
  readonly metric: (name: string, value: number, options?: object) => void;

  constructor(
    link: HostLink,
    { name, version, config, services }: InitializeParams,
    call?: Message['id'],
  ) {
    this.plugin = { name, version };
    this.config = config;
    this.metric = (name, value, options) => link.notify('metric', { ...options, name, value });
    for (const service in services) {
      this.services[service] =
        service === 'log'
          ? logger(link, call)
          : remote(link, service, services[service] ?? [], call);
    }
  }
}

/** What one call gets. */
export class CallContext extends SetupContext {
  readonly call: (plugin: string, args?: JsonObject) => Promise<unknown>;
  readonly progress: (progress: Progress) => void;
  readonly error = declaredError;
  #controller: AbortController | undefined;

  constructor(
    link: HostLink,
    setup: InitializeParams,
    call: Message['id'],
    facts: CallParams['context'],
  ) {
    super(link, setup, call);
    Object.assign(this, facts);
    this.call = (name, args = {}) => link.request('plugin', { call, name, arguments: args });
    this.progress = (progress) => link.notify('progress', { ...progress, call });
  }

  // Made on first use, because a signal costs more than the rest of a call.
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  static cancel(context: CallContext): void {
    context.#controller ??= new AbortController();
    context.#controller.abort();
  }
}

function declaredError(name: string, message = ''): Error {
  return Object.assign(new Error(message), { code: name });
}

function logger(link: HostLink, call: Message['id']): JsonObject {
  const log: JsonObject = {};
  for (const [method, level] of Object.entries(LEVELS)) {
    log[method] = (message: unknown, data?: unknown) =>
      link.notify('log', { call, level, message: String(message), data });
  }
  return log;
}

function remote(
  link: HostLink,
  service: string,
  methods: string[],
  call: Message['id'],
): JsonObject {
  const proxy: JsonObject = {};
  for (const method of methods) {
    proxy[method] = (...args: unknown[]) => {
      // JSON would turn an omitted last argument into null, and so defeat its default.
      const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
      return link.request('service', { call, service, method, arguments: given });
    };
  }
  return proxy;
}
