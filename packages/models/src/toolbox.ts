import {
  type CallOptions,
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  type ListedTool,
  type ListOptions,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { isForModel } from '@toolyard/sdk';
import { convertArguments } from '@toolyard/sdk/schema';
import { ArgumentChecks } from './argument-checks.js';
import { type Definition, definitionOf } from './definition.js';
import { type Destination, type Outcome, outcomeOfError, outcomeOfResult } from './outcome.js';
import { convertOptionsFor, readArguments } from './read-arguments.js';
import { Room } from './results/room.js';
import { convertSchema, type SchemaLoss } from './schema/convert-schema.js';
import type { Dialect } from './schema/dialects.js';

export type { ParametersSchema } from './definition.js';

/** A manager, or a view of one such as search mode. */
export type ToolSource = Pick<ExtensionManager, 'listTools' | 'callTool'>;

/** Search mode can say which tool its `call_tool` would run. */
interface MaybeSearchMode extends ToolSource {
  findTool?(name: string, options?: ListOptions): Promise<ListedTool | undefined>;
}

/** Which tools to give to a model. The call options apply to every call; `caller` and `session` to the list too. */
export interface ModelToolsOptions extends Omit<CallOptions, 'toolFilter' | 'prepareArgs'> {
  /** Keeps only some of the listed tools; the model can call no other by name or from a script. Default all. */
  filter?: (tool: ListedTool) => boolean;
  /** The most tools to allow. Default: the provider's limit. */
  maxTools?: number;
  /** The longest description of a tool; the rest moves to that of its parameters. Default none. */
  maxDescriptionChars?: number;
  /** Images that are wider or higher, in pixels, are left out. Default: the provider's limit. */
  maxImageSide?: number;
  /** Told of each loss in a schema or a result, and of a schema too broken to check calls against. */
  onLoss?: (loss: SchemaLoss) => void;
}

/** How a call ended: what the model is told, and the data for the program. */
export interface ToolOutput extends Outcome {
  /** The result's own, if it has any. The model gets it only within `text`. */
  structuredContent?: unknown;
}

/** What a model's call comes to. */
export interface IntendedCall {
  /** The arguments that the source gets. */
  args: JsonObject;
  /** What runs in the end: behind `call_tool`, the tool that it names, if that is listed. */
  target: { name: string; args: JsonObject; tool: ListedTool | undefined };
}

/** The tools in one dialect, and the one path by which every format calls them. */
export interface Toolbox {
  definitions: Definition[];
  losses: SchemaLoss[];
  /** The provider's limits, for calls whose results go into one request to share. */
  newRoom(): Room;
  /** Takes arguments as an object or JSON text. Rejects only when the caller's signal aborts. */
  call(name: string, input: unknown, options?: CallOptions, room?: Room): Promise<ToolOutput>;
  /** Gives the arguments that `call` would send, or rejects with what it would tell the model. */
  check(name: string, input: unknown): Promise<JsonObject>;
  /** Reads a call without judging or making it. */
  intent(name: string, input: unknown): Promise<IntendedCall>;
  /** What the model is told of a call that was not made. */
  failure(name: string, error: unknown): ToolOutput;
}

export async function openToolbox(
  source: MaybeSearchMode,
  dialect: Dialect,
  {
    filter,
    maxTools = dialect.maxTools,
    maxDescriptionChars = Infinity,
    maxImageSide = dialect.results.maxImageSide,
    onLoss,
    ...defaults
  }: ModelToolsOptions,
): Promise<Toolbox> {
  const all = await source.listTools({ caller: defaults.caller, session: defaults.session });
  const withheld = new Set(all.filter((tool) => !isForModel(tool)).map(({ name }) => name));
  const tools = all.filter(isForModel).filter(filter ?? (() => true));
  if (tools.length > maxTools) {
    const who = maxTools === dialect.maxTools ? dialect.label : 'maxTools';
    throw new ToolyardError(
      'TOO_LARGE',
      `There are ${tools.length} tools, and ${who} allows ${maxTools}. Pass searchMode(manager) from @toolyard/search in place of the manager, so that the model searches for what it needs, or pass a filter.`,
      { details: { count: tools.length, limit: maxTools } },
    );
  }
  const offered = new Map(
    tools.map((tool) => [
      tool.name,
      { tool, original: tool.inputSchema, ...convertSchema(tool.name, tool.inputSchema, dialect) },
    ]),
  );
  const losses = [...offered.values()].flatMap((entry) => entry.losses);
  const definitions = [...offered.values()].map(({ tool, schema }) =>
    definitionOf(tool, schema, maxDescriptionChars, losses),
  );
  for (const loss of losses) onLoss?.(loss);
  const newRoom = () => new Room({ ...dialect.results, maxImageSide });

  // Code mode lists two tools, and reaches the others through them.
  const runsScripts = all.some(
    ({ name, extension }) => name === 'run_code' && extension === 'toolyard',
  );
  const toolFilter =
    filter && runsScripts ? (tool: ListedTool) => isForModel(tool) && filter(tool) : isForModel;
  const checks = new ArgumentChecks(onLoss);

  async function check(name: string, input: unknown): Promise<JsonObject> {
    const entry = offered.get(name);
    if (!entry && (filter || withheld.has(name)))
      throw new ToolyardError('TOOL_NOT_FOUND', `There is no tool named ${name}.`);
    const args = readArguments(input, entry);
    if (entry) await checks.check(entry.tool, args);
    return args;
  }

  async function intent(name: string, input: unknown): Promise<IntendedCall> {
    const entry = offered.get(name);
    const args = readArguments(input, entry);
    const inner = args.arguments ?? {};
    const isRelayed = name === 'call_tool' && entry?.tool.extension === 'toolyard';
    if (!isRelayed || typeof args.name !== 'string' || !isJsonObject(inner))
      return { args, target: { name, args, tool: entry?.tool } };
    const tool = await source.findTool?.(args.name, {
      caller: defaults.caller,
      session: defaults.session,
    });
    const converted = tool
      ? convertArguments(inner, tool.inputSchema, convertOptionsFor(input))
      : inner;
    return {
      args: converted === inner ? args : { ...args, arguments: converted },
      target: { name: args.name, args: converted, tool },
    };
  }

  function destination(tool: string, room = newRoom()): Destination {
    return {
      room,
      report: (path, message) => onLoss?.({ tool, path, keyword: 'result', message }),
    };
  }

  async function run(
    name: string,
    input: unknown,
    options: CallOptions,
    to: Destination,
  ): Promise<ToolOutput> {
    const result = await source.callTool(name, await check(name, input), {
      ...options,
      toolFilter: (tool) => toolFilter(tool) && (!options.toolFilter || options.toolFilter(tool)),
      prepareArgs(given, tool) {
        // Behind `call_tool`, or if a tool is newer than the list, only the call finds the schema.
        const args =
          tool === offered.get(name)?.tool
            ? given
            : convertArguments(given, tool.inputSchema, convertOptionsFor(input));
        return options.prepareArgs?.(args, tool) ?? args;
      },
    });
    const outcome = outcomeOfResult(result, to);
    const { structuredContent } = result;
    if (structuredContent === undefined) return outcome;
    return copyExactNumber(result, 'structuredContent', { ...outcome, structuredContent });
  }

  return {
    definitions,
    losses,
    newRoom,
    check,
    intent,
    failure: (name, error) => outcomeOfError(error, destination(name)),
    async call(name, input, overrides = {}, room) {
      const to = destination(name, room);
      const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
      const options: CallOptions = { ...defaults, ...Object.fromEntries(given) };
      if (defaults.signal && overrides.signal)
        options.signal = AbortSignal.any([defaults.signal, overrides.signal]);
      try {
        return await run(name, input, options, to);
      } catch (error) {
        if (options.signal?.aborted) throw error;
        return outcomeOfError(error, to);
      }
    },
  };
}
