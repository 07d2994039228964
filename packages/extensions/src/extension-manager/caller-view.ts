import type { Caller, ExtensionStatus, Host, ListedTool } from '@toolyard/core';

/** One extension as one caller may know it. */
export interface SeenExtension {
  status: ExtensionStatus;
  /** The public names of those of its tools that the caller is offered. */
  tools: string[];
  /** Whether the host is offered a tool of it that the caller is not. */
  restricted: boolean;
}

/** Every extension but those of which guards keep all tools from the caller. */
export async function extensionsSeenBy(
  host: Host,
  caller: Caller | undefined,
): Promise<SeenExtension[]> {
  const [all, offered] = await Promise.all([host.listTools(), host.listTools({ caller })]);
  const [allNames, offeredNames] = [byExtension(all), byExtension(offered)];
  return host.status().flatMap((status) => {
    const tools = offeredNames.get(status.name) ?? [];
    const restricted = tools.length < (allNames.get(status.name)?.length ?? 0);
    return restricted && tools.length === 0 ? [] : { status, tools, restricted };
  });
}

function byExtension(tools: readonly ListedTool[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { extension, name } of tools) {
    const list = names.get(extension) ?? [];
    names.set(extension, list);
    list.push(name);
  }
  return names;
}
