import {
  type ExtensionStatus,
  type Host,
  type ListedTool,
  type ListOptions,
  ToolyardError,
} from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';

/** One extension as one caller may know it. */
export interface SeenExtension {
  status: ExtensionStatus;
  /** The public names of those of its tools that the caller is offered, and a model may use. */
  tools: string[];
  /** Whether it has a tool that the caller is not offered. Of a shared one, the host's count. */
  restricted: boolean;
}

/**
 * The extensions of the asker's scope, with its own instances, but for those of which guards keep all
 * tools, or a whole whose tools are not known, from it.
 */
export async function extensionsSeenBy(host: Host, asker: ListOptions): Promise<SeenExtension[]> {
  const [shared, offered] = await Promise.all([sharedTools(host, asker), host.listTools(asker)]);
  const [hostsTools, offeredTools] = [byExtension(shared), byExtension(offered)];
  const knowable = (await host.listExtensions?.(asker)) ?? [];
  const seen = host.status(asker).map(async (status): Promise<SeenExtension[]> => {
    const { name, state, per, toolCount } = status;
    if (state === 'stopped' && (await isClosedTo(host, name, asker))) return [];
    if (per && !toolCount && !knowable.some((other) => other.name === name)) return [];
    const allowed = offeredTools.get(name) ?? [];
    const all = per ? asker.caller && toolCount : hostsTools.get(name)?.length;
    const restricted = allowed.length < (all ?? 0);
    const tools = allowed.filter(isForModel).map((tool) => tool.name);
    return restricted && allowed.length === 0 ? [] : [{ status, tools, restricted }];
  });
  return (await Promise.all(seen)).flat();
}

/** What the host is offered of the shared extensions. Its whole list would start its own instances. */
async function sharedTools(host: Host, asker: ListOptions): Promise<readonly ListedTool[]> {
  if (!asker.caller) return [];
  if (!host.scope || !host.status().some(({ per }) => per)) return host.listTools();
  const known = host.status(asker);
  const scope = host.scope({ extensions: known.filter(({ per }) => !per).map(({ name }) => name) });
  return scope.listTools().finally(() => scope.close());
}

/**
 * Whether guards refuse the caller the extension as a whole, for one whose tools are not known.
 * They judge a read before anything is sent, and a read starts no disabled extension.
 */
export async function isClosedTo(
  host: Host,
  extension: string,
  { caller, session }: ListOptions,
): Promise<boolean> {
  if (!caller) return false;
  return host.readResource('', { extension, caller, session }).then(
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
