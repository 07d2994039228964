// Compiled with the declarations of the tools in tool-types.test.ts, and never run.
import { codeMode } from '@toolyard/code-mode';
import {
  type CallOptions,
  ExtensionManager,
  type Host,
  type JsonObject,
  type Scope,
  type ToolResult,
} from '@toolyard/core';
import { serveHttp } from '@toolyard/gateway';
import { openaiTools } from '@toolyard/models';
import { createSearch, searchMode } from '@toolyard/search';
import type { Toolyard } from 'toolyard';

declare const manager: ExtensionManager;
declare const toolyard: Toolyard;
declare const scope: Scope;
declare const text: string;
declare const json: JsonObject;
declare const declared: ToolyardTools['shop__find']['input'];
declare const options: CallOptions;

export async function checksNamesAndArguments() {
  await manager.callTool('shop__find', { query: text, tags: ['a'] as const });
  await toolyard.callTool('shop__find', { query: text }, { timeoutMs: 1 });
  await manager.callTool('shop__find', JSON.parse(text));
  await manager.callTool('shop__find', declared);
  await scope.callTool('shop__ping');
  await scope.callTool('shop__ping', undefined, options);
  // @ts-expect-error: there is no such tool
  await manager.callTool('shop__fnid', { query: text });
  // @ts-expect-error: the query is a string
  await toolyard.callTool('shop__find', { query: 1 });
  // @ts-expect-error: the query is required
  await scope.callTool('shop__find', {});
  // @ts-expect-error: and so are the arguments
  await scope.callTool('shop__find');
  // @ts-expect-error: the key is misspelt
  await manager.callTool('shop__find', { query: text, tgas: [] });
  // @ts-expect-error: so is the option
  await manager.callTool('shop__ping', {}, { timeout: 1 });
}

export async function takesInterfaces(args: Search) {
  await manager.callTool('shop__find', args);
  await manager.callTool('shop__ping', args);
}
interface Search {
  query: string;
  filter: Filter;
}
interface Filter {
  colour: string;
}

export async function leavesOtherNamesUnchecked(pattern: `shop__${string}`) {
  const results: ToolResult[] = [
    await manager.callTool(text),
    await scope.callTool(text, json, options),
    await toolyard.callTool(pattern, { any: 1 }),
    await manager.callTool('added__later' as string, { any: 1 }),
    await manager.callTool(JSON.parse(text), JSON.parse(text)),
    await manager.callTool('shop__find', { query: text }),
    await searchMode(manager).callTool('search_tools', { query: text }),
    await codeMode(manager).callTool('run_code', { code: text }),
  ];
  // @ts-expect-error: nothing is known of the data
  (await manager.callTool(text)).structuredContent.items;
  // @ts-expect-error: nor without an output schema
  (await manager.callTool('shop__ping')).structuredContent.items;
  return results;
}

export async function typesResults() {
  const result = await scope.callTool('shop__find', { query: text });
  const total: number | undefined = result.structuredContent?.total;
  // @ts-expect-error: a failure need not have the items
  result.structuredContent?.items.length;
  if (result.isError) return result.content[0]?.text;
  // @ts-expect-error: a budget may have taken the data away
  result.structuredContent.total;
  // @ts-expect-error: there is no such member
  result.structuredContent?.count;
  const ids: number[] | undefined = result.structuredContent?.items.map(({ id }) => id);
  return [total, ids];
}

export async function typesRecursiveResults() {
  const { structuredContent } = await manager.callTool('json', { v: [1] }, { fields: ['v'] });
  return structuredContent?.v;
}

export async function knowsThatFieldsTrim() {
  const trimmed = await manager.callTool('shop__find', { query: text }, { fields: ['items.id'] });
  const perhaps = await manager.callTool('shop__find', { query: text }, options);
  const whole = await manager.callTool('shop__find', { query: text }, { timeoutMs: 1 });
  if (trimmed.isError || perhaps.isError || whole.isError) return [];
  // @ts-expect-error: the items may be gone
  trimmed.structuredContent?.items.length;
  // @ts-expect-error: these options may have fields
  perhaps.structuredContent?.items.length;
  return [trimmed.structuredContent?.items?.[0]?.id, whole.structuredContent?.items.length];
}

export function goesWhereverAManagerDoes() {
  const host: Host = manager;
  const plain: { callTool(name: string, args?: JsonObject): Promise<ToolResult> } = toolyard;
  const sources = [manager, toolyard, scope, searchMode(scope), codeMode(scope)];
  const gateway = serveHttp(toolyard, { tools: searchMode(toolyard) });
  return [host, plain, sources.map((source) => openaiTools(source)), createSearch(scope), gateway];
}

export function takesStandIns(answer: (name: string, args?: JsonObject) => Promise<ToolResult>) {
  const listTools = async () => [];
  return [
    openaiTools({ listTools, callTool: answer }),
    openaiTools({ listTools, callTool: async () => ({ content: [] }) }),
    openaiTools({ listTools, callTool: (name, args) => answer(name, args) }),
    openaiTools({ listTools, callTool: (...call) => manager.callTool(...call) }),
    openaiTools({ listTools, callTool: (name, args, more) => manager.callTool(name, args, more) }),
  ];
}

export class LoggingManager extends ExtensionManager {
  override async callTool(
    name: string,
    args?: JsonObject,
    more?: CallOptions,
  ): Promise<ToolResult> {
    return super.callTool(name, args, more);
  }
}

// A program that emits declarations has to be able to name the types of these.
export const passedOn = manager.callTool.bind(manager);
export const passedOnByToolyard = toolyard.callTool.bind(toolyard);
