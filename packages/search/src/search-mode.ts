import {
  type CallOptions,
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  type JsonObjectLike,
  type ListedTool,
  type ListOptions,
  publicName,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { isForModel, taskSupportOf } from '@toolyard/sdk';
import { convertArguments } from '@toolyard/sdk/schema';
import { CALL_TOOL } from './call-tool.js';
import { createSearch, type ToolSearch } from './create-search.js';
import { searchTool } from './search-tool.js';

/** A manager, or a scope with its caller and session. */
type ToolSource = Pick<ExtensionManager, 'listTools' | 'callTool'> &
  Partial<Pick<ExtensionManager, 'startTask'>> &
  Readonly<ListOptions>;

interface SearchView extends ToolSource {
  /** It has tools of its own, so the declarations of `toolyard types` do not apply to it. */
  callTool(name: string, args?: JsonObjectLike, options?: CallOptions): Promise<ToolResult>;
  /** The tool that `call_tool` runs for this name, so that an approval can be asked for that one. */
  findTool?(name: string, options?: ListOptions): Promise<ListedTool | undefined>;
}

const SEARCH_TOOLS = searchTool.definition;
const CALL_TOOL_OR_TASK = Object.freeze({ ...CALL_TOOL, execution: { taskSupport: 'optional' } });

/** Options of search mode. */
export interface SearchModeOptions {
  /** What answers `search_tools`. Default: keywords over the same manager. */
  search?: ToolSearch;
}

/**
 * A view of a manager that lists only its first-class tools, `search_tools` and `call_tool`.
 * Every call goes through the manager with its options, so guards and middleware apply.
 */
export function searchMode(
  manager: ToolSource,
  { search = createSearch(manager) }: SearchModeOptions = {},
): SearchView {
  const views = new WeakMap<readonly ListedTool[], readonly ListedTool[]>();
  const startTask = manager.startTask?.bind(manager);
  return {
    startTask:
      startTask &&
      (async (name, args = {}, options = {}) => {
        if (name !== SEARCH_TOOLS.name) return startTask(...realCall(name, args, options));
        throw new ToolyardError('INVALID_ARGUMENTS', 'search_tools is no task. Call it plainly.');
      }),
    async listTools(options) {
      const tools = await manager.listTools(options);
      const view = views.get(tools) ?? viewOf(tools);
      views.set(tools, view);
      return view;
    },
    async findTool(name, options) {
      const tools = await manager.listTools(options);
      return tools.find((tool) => tool.name === name && isForModel(tool));
    },
    async callTool(name, args = {}, options = {}) {
      if (name === SEARCH_TOOLS.name) {
        // The search may be one of the whole manager, which knows nothing of a scope.
        const { caller, session } = manager.session === undefined ? options : manager;
        return searchResult(await searchTool.find(search, args, { ...options, caller, session }));
      }
      return manager.callTool(...realCall(name, args, options));
    },
  };
}

/** The call that the manager gets for one of the view's. */
function realCall(
  name: string,
  given: JsonObject,
  options: CallOptions,
): [name: string, args: JsonObject, options: CallOptions] {
  // A host that passes on the calls of an app says so with a `toolFilter` of its own.
  if (name !== CALL_TOOL.name)
    return [name, given, { ...options, toolFilter: options.toolFilter ?? isForModel }];
  const args = convertArguments(given, CALL_TOOL.inputSchema);
  const inner = args.arguments ?? {};
  const stray = Object.keys(args).some((key) => key !== 'name' && key !== 'arguments');
  if (typeof args.name !== 'string' || !isJsonObject(inner) || stray) {
    throw new ToolyardError(
      'INVALID_ARGUMENTS',
      'call_tool takes only "name", a name from search_tools, and "arguments", an object that holds all of that tool\'s arguments.',
    );
  }
  const { toolFilter, prepareArgs = (given, tool) => convertArguments(given, tool.inputSchema) } =
    options;
  const isCallable = (tool: ListedTool) => isForModel(tool) && (!toolFilter || toolFilter(tool));
  return [args.name, inner, { ...options, toolFilter: isCallable, prepareArgs }];
}

function viewOf(tools: readonly ListedTool[]): readonly ListedTool[] {
  const firstClass = tools.filter(isForModel).filter(
    ({ name, extension, originalName, _meta }) =>
      name !== SEARCH_TOOLS.name &&
      name !== CALL_TOOL.name &&
      // A new name does not make a tool first-class.
      ![name, _meta?.['toolyard/renamed_from']].includes(publicName(extension, originalName)),
  );
  const hasTasks = tools.some(taskSupportOf);
  const view = [...firstClass, SEARCH_TOOLS, hasTasks ? CALL_TOOL_OR_TASK : CALL_TOOL];
  return Object.freeze(view.sort((a, b) => (a.name < b.name ? -1 : 1)));
}

function searchResult(found: readonly ListedTool[]): ToolResult {
  const tools = found.map(({ name, description, inputSchema, annotations, _meta }) => ({
    name,
    ...(description && { description }),
    inputSchema,
    ...(annotations && { annotations }),
    ...(_meta?.['toolyard/not_for'] && { not_for: _meta['toolyard/not_for'] }),
  }));
  const content = [{ type: 'text', text: stringifyJson({ tools }) }];
  if (tools.length === 0) content.push({ type: 'text', text: 'Nothing matched. Try other words.' });
  return { content, structuredContent: { tools } };
}
