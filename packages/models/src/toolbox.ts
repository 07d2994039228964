import {
  type CallOptions,
  type ExtensionManager,
  isJsonObject,
  type ListedTool,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { type ArgumentCheck, compileArgumentCheck } from '@toolyard/sdk/schema';
import { type Definition, definitionOf } from './definition.js';
import { type Destination, type Outcome, outcomeOfError, outcomeOfResult } from './outcome.js';
import { Room } from './results/room.js';
import { convertSchema, type SchemaLoss } from './schema/convert-schema.js';
import type { Dialect } from './schema/dialects.js';

export type { ParametersSchema } from './definition.js';

/** A manager, or a view of one such as search mode. */
export type ToolSource = Pick<ExtensionManager, 'listTools' | 'callTool'>;

/** Which tools to give to a model. The call options apply to every call; `caller` to the list too. */
export interface ModelToolsOptions extends CallOptions {
  /** Keeps only some of the listed tools; the model can call no other by name. Default all. */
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

/** The tools in one dialect, and the one path by which every format calls them. */
export interface Toolbox {
  definitions: Definition[];
  losses: SchemaLoss[];
  /** The provider's limits, for calls whose results go into one request to share. */
  newRoom(): Room;
  /** Takes arguments as an object or JSON text. Rejects only when the caller's signal aborts. */
  call(name: string, input: unknown, options?: CallOptions, room?: Room): Promise<Outcome>;
}

export async function openToolbox(
  source: ToolSource,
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
  const all = await source.listTools({ caller: defaults.caller });
  const tools = filter ? all.filter(filter) : all;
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
      { tool, ...convertSchema(tool.name, tool.inputSchema, dialect) },
    ]),
  );
  const losses = [...offered.values()].flatMap((entry) => entry.losses);
  const definitions = [...offered.values()].map(({ tool, schema }) =>
    definitionOf(tool, schema, maxDescriptionChars, losses),
  );
  for (const loss of losses) onLoss?.(loss);
  const newRoom = () => new Room({ ...dialect.results, maxImageSide });

  const checks = new WeakMap<ListedTool, Promise<ArgumentCheck>>();
  function checkOf(tool: ListedTool): Promise<ArgumentCheck> {
    const report = (cause: unknown) =>
      onLoss?.({
        tool: tool.name,
        path: '',
        keyword: '$schema',
        message: `calls go unchecked: ${messageOf(cause)}`,
      });
    const check =
      checks.get(tool) ??
      compileArgumentCheck(tool.inputSchema, report).catch((error: unknown) => {
        // Ajv failed to load, which says nothing of the schema.
        checks.delete(tool);
        throw error;
      });
    checks.set(tool, check);
    return check;
  }

  async function run(
    name: string,
    input: unknown,
    options: CallOptions,
    to: Destination,
  ): Promise<Outcome> {
    const entry = offered.get(name);
    if (!entry && filter)
      throw new ToolyardError('TOOL_NOT_FOUND', `There is no tool named ${name}.`);
    const given = parseArguments(input);
    const args = entry ? entry.restore(given) : given;
    if (!isJsonObject(args))
      throw new ToolyardError('INVALID_ARGUMENTS', 'The arguments must be a JSON object.');
    const problems = entry ? (await checkOf(entry.tool))(args) : [];
    if (problems.length > 0) {
      const list = problems.map((problem) => problem.message).join('; ');
      throw new ToolyardError('INVALID_ARGUMENTS', `${name} was not called: ${list}.`);
    }
    return outcomeOfResult(await source.callTool(name, args, options), to);
  }

  return {
    definitions,
    losses,
    newRoom,
    async call(name, input, overrides = {}, room = newRoom()) {
      const to: Destination = {
        room,
        report: (path, message) => onLoss?.({ tool: name, path, keyword: 'result', message }),
      };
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

function parseArguments(input: unknown): unknown {
  if (typeof input !== 'string') return input ?? {};
  try {
    return parseJson(input.trim() || '{}') ?? {};
  } catch (error) {
    throw new ToolyardError(
      'INVALID_ARGUMENTS',
      `The arguments are not valid JSON: ${messageOf(error)}.`,
    );
  }
}
