import {
  type Caller,
  type ExtensionStatus,
  type Host,
  type ListedTool,
  ToolyardError,
} from '@toolyard/core';

/** One extension as one caller may know it. */
export interface SeenExtension {
  status: ExtensionStatus;
  /** The public names of those of its tools that the caller is offered. */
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
  const [allNames, offeredNames] = [byExtension(all), byExtension(offered)];
  const statuses = host.status();
  const closed = await Promise.all(
    statuses.map(({ name, state }) => state === 'stopped' && isClosedTo(host, name, caller)),
  );
  return statuses.flatMap((status, index) => {
    if (closed[index]) return [];
    const tools = offeredNames.get(status.name) ?? [];
    const restricted = tools.length < (allNames.get(status.name)?.length ?? 0);
    return restricted && tools.length === 0 ? [] : { status, tools, restricted };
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

function byExtension(tools: readonly ListedTool[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { extension, name } of tools) {
    const list = names.get(extension) ?? [];
    names.set(extension, list);
    list.push(name);
  }
  return names;
}
