// Sound programs that compiled against release 1, and so must always compile. They are never run.
import type { CreateMessageRequestParams, ElicitRequestParams } from '@modelcontextprotocol/client';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import {
  type CallContext,
  type CallOptions,
  type Content,
  type ExtensionConfig,
  ExtensionManager,
  type Handler,
  type Handlers,
  type Host,
  isJsonObject,
  type JsonObject,
  type Middleware,
  type Next,
  type ResultMeta,
  type StandardSchema,
  type ToolResult,
  type Transport,
} from '@toolyard/core';
import { gatewayFromConfig } from '@toolyard/gateway';
import { accessControlFromConfig } from '@toolyard/guard-access';
import { envBlocklistFromConfig } from '@toolyard/guard-env';
import { malwareCheckFromConfig } from '@toolyard/guard-malware';
import { modelFromConfig, openaiTools } from '@toolyard/models';
import { loadPlugins } from '@toolyard/plugins';
import { createPolicy } from '@toolyard/policy';
import { defineTransport } from '@toolyard/sdk';
import { searchFromConfig } from '@toolyard/search';
import { builtin } from '@toolyard/transport-builtin';
import { streamableHttp } from '@toolyard/transport-http';
import { type StdioConfig, stdio } from '@toolyard/transport-stdio';
import { createToolyard } from 'toolyard';
import { z } from 'zod';

declare const manager: ExtensionManager;
declare const text: string;
declare const json: JsonObject;
declare const opaque: unknown;

export async function readsContent(fallback: ToolResult) {
  let result = await manager.callTool('a');
  const first: string | undefined = result.content[0]?.text;
  const lines = result.content.map((part) => part.text?.split('\n').map((line) => line.trim()));
  const videos = result.content.filter((part) => part.type === 'video').map((part) => part.url);
  result.content.push({ type: text });
  if (result.isError) result = fallback;
  return [first, lines, videos, result];
}

export function buildsContent(part: Content, fromTheSdk: CallToolResult['content']): ToolResult[] {
  interface Video extends Content {
    type: 'video';
    url: string;
  }
  const video: Video = { type: 'video', url: text };
  const unannotated = () => ({ content: [{ type: 'text', text }] });
  const image = { content: [{ type: 'image', data: text, mimeType: text }] };
  const copy = { type: part.type, text: part.text, textColor: 3 };
  return [unannotated(), image, { content: [video, copy, { type: text }, ...fromTheSdk] }];
}

export function usesMeta(result: ToolResult, call: CallContext) {
  const meta: ResultMeta = json;
  const cut = result._meta?.['toolyard/truncated'] as { next?: JsonObject } | undefined;
  const failure = result._meta?.['toolyard/failure'] as { code: string };
  const sent: JsonObject | undefined = call.meta;
  const options: CallOptions[] = [{ meta: json }, { meta: { team: 'search' } }];
  return [meta, cut, failure, sent, options];
}

export function answersRequests(handler: Handler, theirs: Handlers): Handlers[] {
  interface Field {
    type: string;
    title?: string;
  }
  interface Form {
    type: 'object';
    properties: Record<string, Field>;
  }
  const logged = (inner?: Handler): Handler | undefined => inner;
  return [
    { elicitation: handler, sampling: handler, roots: handler },
    { elicitation: (request: JsonObject) => request, sampling: logged(theirs.sampling) },
    { elicitation: (_request, origin) => theirs.elicitation?.(json, origin) ?? {} },
    { sampling: (request, origin) => handler(request, origin) },
    { roots: (request) => ({ roots: [], asked: request.anything }) },
    {
      elicitation: (request) => ({
        message: String(request.message),
        form: request.requestedSchema as Form,
        names: isJsonObject(request.requestedSchema) && Object.keys(request.requestedSchema),
        whole: request as ElicitRequestParams,
      }),
      sampling: (request) => ({
        messages: request.messages as { role: 'user'; content: { type: 'text'; text: string } }[],
        whole: request as CreateMessageRequestParams,
      }),
    },
  ];
}

export function makesItsOwnParts(call: CallContext, middleware: Middleware) {
  const echo = async (args: JsonObject = {}) => ({ content: [], structuredContent: args });
  const annotated: CallContext = {
    ...call,
    meta: json,
    callTool: (_name, args?: JsonObject) => echo(args),
  };
  const inferred: CallContext = { ...call, callTool: (_name, args) => echo({ path: args?.path }) };
  const next: Next = (change?: { args?: JsonObject }) => echo(change?.args);
  const wrapped: Middleware = (each, onward) =>
    middleware(each, (change) => onward({ args: { path: change?.args?.path } }));
  const tools = openaiTools({ listTools: async () => [], callTool: (_name, args) => echo(args) });
  return [annotated, inferred, next, wrapped, tools];
}

export class LoggingManager extends ExtensionManager {
  override async callTool(
    name: string,
    args?: JsonObject,
    options?: CallOptions,
  ): Promise<ToolResult> {
    return super.callTool(name, args, options);
  }

  override addExtension(config: ExtensionConfig): Promise<void> {
    return super.addExtension(config);
  }
}

export function writesTransports(connect: Transport['connect']) {
  const byHand: StandardSchema<{ uri: string }> = {
    '~standard': { validate: () => ({ value: { uri: text } }), types: { output: { uri: text } } },
  };
  const config = z.object({ cmd: z.string(), args: z.array(z.string()).default([]) });
  let own = stdio();
  own = defineTransport<StdioConfig>({ type: 'stdio', config, connect });
  const annotated: Transport<StdioConfig> = stdio();
  const transports = [builtin({ servers: [] })];
  transports.push(own, annotated, streamableHttp(), {
    apiVersion: 1,
    type: 'x',
    config: byHand,
    connect,
  });
  return new ExtensionManager({ transports });
}

export async function addsExtensions(entry: ExtensionConfig) {
  await manager.addExtension({ type: 'websocket', name: 'a', uri: text, retries: 3 });
  // A host may serve `stdio` with a transport of its own, which has other fields.
  await manager.addExtension({ type: 'stdio', name: 'b', cmd: ['node', 'server.js'] });
  await manager.addExtensions([entry, { name: 'c', type: 'sse', invalid: new Error() }]);
  const adder: Pick<ExtensionManager, 'addExtension'> = {
    addExtension: async (config) => void [config.cmd, config satisfies ExtensionConfig],
  };
  await createToolyard({ config: { mcpServers: { files: { command: 'npx' } }, theme: 3 } });
  await createToolyard({ config: { files: { command: 'npx' } } });
  return adder;
}

type Json = string | number | boolean | null | Json[] | { [member: string]: Json };

export function readsSections(tree: Json, some: object, maybe?: Record<string, unknown>) {
  const readers: ((raw: unknown) => unknown)[] = [createPolicy, searchFromConfig, loadPlugins];
  createPolicy();
  createPolicy(null);
  createPolicy({});
  createPolicy(JSON.parse(text));
  createPolicy(tree);
  createPolicy(some);
  createPolicy(maybe);
  createPolicy({ retry: opaque, quotas: tree, ...json });
  createPolicy({ retry: opaque, quotas: tree });
  const widened = { circuit_breaker: { per: 'tool' }, quotas: [{ rate: 5 }], fallbacks: { a: [] } };
  createPolicy(widened);
  createPolicy({ retry: null, quotas: { rate: 5 }, result_budget: true, rollouts: undefined });
  createPolicy({ quotas: [{ rate: 5 }, { concurrency: 2 }], fallbacks: { a: ['b'] } } as const);
  createPolicy({ quotas: [] });
  envBlocklistFromConfig(true);
  gatewayFromConfig(tree);
  loadPlugins();
  loadPlugins(tree, {});
  loadPlugins(undefined, {});
  accessControlFromConfig({ roles: { reader: { allow: 'files' }, guest: null } }, {});
  loadPlugins({ paths: text, tenants: { 42: ['shop.*'] }, config: { 'shop.a': { any: [1] } } });
  for (const raw of [opaque]) {
    createPolicy(raw);
    gatewayFromConfig(raw);
    accessControlFromConfig(raw);
    envBlocklistFromConfig(raw);
    malwareCheckFromConfig(raw);
    modelFromConfig(raw);
    searchFromConfig(raw);
    loadPlugins(raw);
  }
  return readers;
}

export function readsAnySection<Raw, Fields extends JsonObject>(raw: Raw, fields: Fields) {
  const first: Parameters<typeof createPolicy>[0] = opaque;
  return [createPolicy(raw), modelFromConfig(fields), createPolicy(first), modelFromConfig(raw)];
}

// A stand-in for the manager, as the tests of a platform extension have one.
export const host: Host = {
  listTools: async () => [],
  callTool: async () => ({ content: [] }),
  status: () => [],
  enableExtension: manager.enableExtension,
  disableExtension: manager.disableExtension,
  listResources: manager.listResources,
  listResourceTemplates: manager.listResourceTemplates,
  readResource: manager.readResource,
  toolsVersion: 0,
  on: () => () => undefined,
  model: undefined,
};

export function passesCallToolOn(manager: ExtensionManager) {
  const original = manager.callTool.bind(manager);
  manager.callTool = async (name, args, options) => ({
    ...(await original(name.trim(), { ...args }, { ...options, timeoutMs: 1 })),
    content: [],
  });
  const options: Parameters<typeof original>[2] = { fields: ['a'] };
  const named = <Name extends string>(name: Name) => original(name, {}, options);
  return [named, (...call: Parameters<typeof original>) => original(...call)];
}
