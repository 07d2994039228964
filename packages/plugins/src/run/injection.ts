import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { isSecret } from '@toolyard/core/secrets';
import type { PluginManifest } from '../manifest/manifest.js';
import { listOf } from '../schema/subschemas.js';
import { type InitializeParams, type RpcError, toRpcError } from '../worker/protocol.js';
import type { PluginService, ServiceScope } from './services.js';

/** What a host has to give. */
export interface Supplies {
  config(plugin: string): JsonObject;
  services: ReadonlyMap<string, PluginService>;
  callPlugin(name: string, range: string, args: JsonObject, call: CallContext): Promise<ToolResult>;
  redact<Value>(value: Value, namespace: string): Value;
}

/** Gives one plugin what its manifest requires, and refuses it everything else. */
export class Injection {
  constructor(
    private readonly manifest: PluginManifest,
    private readonly supplies: Supplies,
    private readonly context: ConnectContext,
  ) {}

  initializeParams(): InitializeParams {
    const { name, version, requires } = this.manifest;
    const given = this.supplies.config(name);
    const config = requires.config.map((key) => [key, this.#expand(given[key], key)]);
    const services = requires.services.map((service) => [
      service,
      methodsOf(this.#service(service, { plugin: name })),
    ]);
    return {
      api: 1,
      name,
      version,
      config: Object.fromEntries(config),
      services: Object.fromEntries(services),
    };
  }

  /** Answers a request of the plugin. */
  async serve(method: string, params: JsonObject, call: CallContext | undefined): Promise<unknown> {
    if (method === 'plugin')
      return this.#callPlugin(String(params.name), params.arguments ?? {}, call);
    if (method !== 'service')
      throw Object.assign(new Error(`There is no method ${method}.`), { code: -32601 });
    const [name, member] = [String(params.service), String(params.method)];
    if (!this.manifest.requires.services.includes(name)) throw this.#undeclared(name, 'services');
    const service = this.#service(name, { plugin: this.manifest.name, caller: call?.caller });
    if (!methodsOf(service).includes(member)) {
      throw new ToolyardError('NOT_FOUND', `The service ${name} has no method ${member}.`);
    }
    return Reflect.apply(Reflect.get(service, member), service, listOf(params.arguments));
  }

  refusal(thrown: unknown): RpcError {
    const error = toRpcError(thrown);
    return { ...error, message: this.supplies.redact(error.message, this.context.extension) };
  }

  async #callPlugin(name: string, args: unknown, call: CallContext | undefined): Promise<unknown> {
    const range = new Map(Object.entries(this.manifest.requires.plugins)).get(name);
    if (range === undefined) throw this.#undeclared(name, 'plugins');
    // Without a call there is no caller, and none must not come to mean the host.
    if (!call)
      throw new ToolyardError('FORBIDDEN', 'A plugin can call another only during a call.');
    if (!isJsonObject(args)) {
      throw new ToolyardError('INVALID_ARGUMENTS', `The arguments of ${name} must be an object.`);
    }
    const result = await this.supplies.callPlugin(name, range, args, call);
    if (!result.isError) return result.structuredContent;
    const message = `${name}: ${result.content.map(({ text }) => text).join(' ')}`;
    throw Object.assign(new Error(message), { code: result._meta?.['toolyard/error']?.name });
  }

  #undeclared(name: string, list: string): ToolyardError {
    const message = `${this.manifest.name} has not declared ${name}. Add it to requires.${list} in its manifest.`;
    return new ToolyardError('FORBIDDEN', message);
  }

  #service(name: string, scope: ServiceScope): object {
    const service = this.supplies.services.get(name) ?? {};
    return typeof service === 'function' ? service(scope) : service;
  }

  #expand(value: unknown, key: string): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#expand(item, key));
    if (isJsonObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, member]) => [name, this.#expand(member, name)]),
      );
    }
    if (typeof value !== 'string') return value;
    const text = this.context.expand(value, { explicit: true });
    if (isSecret(key, text)) this.context.conceal(text);
    return text;
  }
}

/** The names of an object's public methods, its class's too. */
function methodsOf(service: object): string[] {
  const names = new Set<string>();
  for (let at = service; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (typeof value === 'function' && !/^(_|constructor$)/.test(name)) names.add(name);
    }
  }
  return [...names];
}
