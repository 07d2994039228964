import { type CallOptions, type JsonObject, type ListedTool, ToolyardError } from '@toolyard/core';
import { convertArguments } from '@toolyard/sdk/schema';
import type { ToolSearch } from './create-search.js';

/** The most tools that one `search_tools` call gives. */
const MAX_LIMIT = 100;

const definition: ListedTool = Object.freeze({
  name: 'search_tools',
  originalName: 'search_tools',
  extension: 'toolyard',
  description:
    'Finds tools for a task among many that are not listed here, and gives their names and input schemas. Use it before concluding that something cannot be done, then run one with call_tool.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'What a tool should do, or a whole task.' },
      limit: { type: 'integer', minimum: 1, maximum: MAX_LIMIT, description: 'Default 5.' },
    },
    required: ['query'],
  },
  outputSchema: {
    type: 'object',
    properties: { tools: { type: 'array', items: { type: 'object' } } },
    required: ['tools'],
  },
  annotations: { readOnlyHint: true },
});

async function find(
  search: ToolSearch,
  args: JsonObject,
  { caller, session, signal, toolFilter }: CallOptions,
): Promise<ListedTool[]> {
  const { query, limit: given } = convertArguments(args, definition.inputSchema);
  const limit = given ?? undefined;
  if (typeof query !== 'string' || (limit !== undefined && typeof limit !== 'number')) {
    throw new ToolyardError(
      'INVALID_ARGUMENTS',
      'search_tools takes "query", a string, and optionally "limit", a number.',
    );
  }
  if (limit !== undefined && limit > MAX_LIMIT) {
    throw new ToolyardError('INVALID_ARGUMENTS', `limit must be at most ${MAX_LIMIT}.`);
  }
  const best = async (limit: number | undefined) =>
    (await search.find(query, { limit, caller, session, signal })).map(({ tool }) => tool);
  const tools = await best(limit);
  if (!toolFilter || tools.every((tool) => toolFilter(tool))) return tools;
  // Tools that cannot be called must not take the places of those that can.
  return (await best(MAX_LIMIT)).filter((tool) => toolFilter(tool)).slice(0, tools.length);
}

/** The tool `search_tools`, for a view of a manager that offers it, as search mode and code mode do. */
export const searchTool: {
  /** The tool as search mode lists it. */
  readonly definition: ListedTool;
  /** Checks the arguments of a call, and gives the best tools that its `toolFilter` allows. */
  find(search: ToolSearch, args: JsonObject, options: CallOptions): Promise<ListedTool[]>;
} = Object.freeze({ definition, find });
