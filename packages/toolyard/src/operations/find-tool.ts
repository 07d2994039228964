import { type ListedTool, nearNames } from '@toolyard/core';
import { downNote, focus, notFound, ownerOf, requireUsable } from './focus.js';
import type { OperationContext } from './operation.js';

export interface ToolRequest {
  tool: string;
  /** There is one server, and the name may be the one that it gave the tool. */
  ownNames?: boolean | undefined;
}

/** The tool of this name. If the name has an extension's prefix, no other extension is started. */
export async function findTool(
  request: ToolRequest,
  context: OperationContext,
  owner = ownerOf(context.manager.facade?.behind(request.tool) ?? request.tool, context),
): Promise<ListedTool> {
  const { tool: name, ownNames } = request;
  const find = (tools: readonly ListedTool[]) =>
    tools.find((tool) => tool.name === name) ??
    tools.find((tool) => ownNames && tool.originalName === name);
  return focus(owner, context, async ({ manager, asker }, extensions) => {
    const tools = await manager.listTools(asker);
    const found = find(tools);
    if (found) return found;
    requireUsable(extensions);
    const renamed = tools.find((tool) => tool._meta?.['toolyard/renamed_from'] === name);
    const names = tools.map((tool) => (ownNames ? tool.originalName : tool.name));
    const near = renamed ? [renamed.name] : nearNames(name, names);
    const otherwise = ` Run "toolyard list" to see the names.${downNote(extensions)}`;
    throw notFound('TOOL_NOT_FOUND', `There is no tool "${name}".`, near, otherwise);
  });
}
