import {
  type Caller,
  type ExtensionStatus,
  type Host,
  type ListedTool,
  ToolyardError,
} from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';

/** One extension as one caller may know it. */
export interface SeenExtension {
  status: ExtensionStatus;
  /** The public names of those of its tools that the caller is offered, and a model may use. */
  tools: string[];
  /** Whether the host is offered a tool of it that the caller is not. */
  restricted: boolean;
}

/** Every extension but those of which guards keep all tools, or a disabled whole, from the caller. */
export async function extensionsSeenBy(
  host: Host,
  caller: Caller | undefined,
): Promise<SeenExtension[]> {
  const [all, offered] = await Promise.all([host.listTools(), host.listTools({ caller })]);
  const [allTools, offeredTools] = [byExtension(all), byExtension(offered)];
  const statuses = host.status();
  const closed = await Promise.all(
    statuses.map(({ name, state }) => state === 'stopped' && isClosedTo(host, name, caller)),
  );
  return statuses.flatMap((status, index) => {
    if (closed[index]) return [];
    const allowed = offeredTools.get(status.name) ?? [];
    const restricted = allowed.length < (allTools.get(status.name)?.length ?? 0);
    const tools = allowed.filter(isForModel).map(({ name }) => name);
    return restricted && allowed.length === 0 ? [] : { status, tools, restricted };
  });
}

/**
 * Whether guards refuse the caller the extension as a whole, for one whose tools are not known.
 * They judge a read before anything is sent, and a read starts no disabled extension.
 */
export async function isClosedTo(
  host: Host,
  extension: string,
  caller: Caller | undefined,
): Promise<boolean> {
  if (!caller) return false;
  return host.readResource('', { extension, caller }).then(
    () => false,
    (error: unknown) => error instanceof ToolyardError && error.code === 'FORBIDDEN',
  );
}

function byExtension(tools: readonly ListedTool[]): Map<string, ListedTool[]> {
  const groups = new Map<string, ListedTool[]>();
  for (const tool of tools) {
    const group = groups.get(tool.extension) ?? [];
    groups.set(tool.extension, group);
    group.push(tool);
  }
  return groups;
}
