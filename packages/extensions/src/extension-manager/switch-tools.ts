import { type Caller, extensionKey, type Host, nearNames } from '@toolyard/core';
import { type PlatformTool, platformTool } from '@toolyard/transport-platform';
import { z } from 'zod';
import { extensionsSeenBy, isClosedTo, type SeenExtension } from './caller-view.js';

const SWITCHES = { readOnlyHint: false, idempotentHint: true, openWorldHint: false };

export function switchTools(host: Host): PlatformTool[] {
  const input = z.strictObject({
    name: z.string().min(1).describe('The name of a configured extension'),
  });
  return [
    platformTool({
      name: 'list_extensions',
      title: 'List extensions',
      description:
        'Lists the configured extensions with their state. A stopped one can be enabled.',
      annotations: { readOnlyHint: true, openWorldHint: false },
      run: async (_, { caller }) => ({
        extensions: (await extensionsSeenBy(host, caller)).map(({ status, tools }) => ({
          name: status.name,
          description: status.description,
          enabled: status.state !== 'stopped',
          state: status.state,
          tool_count: tools.length,
          // The message may hold a command line and its output, which are the host's business.
          error: caller ? status.error?.code : status.error?.message,
        })),
      }),
    }),
    platformTool({
      name: 'enable_extension',
      title: 'Enable an extension',
      description:
        'Starts an extension that the user has configured, and gives the names of its tools. It cannot add one.',
      annotations: { ...SWITCHES, destructiveHint: false },
      input,
      run: ({ name }, { caller }) => enable(host, name, caller),
    }),
    platformTool({
      name: 'disable_extension',
      title: 'Disable an extension',
      description: 'Stops an extension and withdraws its tools, until it is enabled again.',
      annotations: { ...SWITCHES, destructiveHint: true },
      input,
      run: ({ name }, { caller }) => disable(host, name, caller),
    }),
  ];
}

async function enable(host: Host, asked: string, caller: Caller | undefined) {
  const { name, state } = (await find(host, asked, caller)).status;
  await host.enableExtension(name).catch((cause: unknown) => {
    throw caller
      ? new Error(`"${name}" could not be started. Ask whoever runs the host.`, { cause })
      : cause;
  });
  // What a guard that judges only tools lets the caller have shows only once the extension runs.
  const seen = (await extensionsSeenBy(host, caller)).find(({ status }) => status.name === name);
  if (seen) return { name, state: seen.status.state, tools: seen.tools };
  if (state === 'stopped') await host.disableExtension(name);
  throw new Error(`You may use no tool of "${name}", so it stays disabled.`);
}

async function disable(host: Host, asked: string, caller: Caller | undefined) {
  const { status, tools, restricted } = await find(host, asked, caller);
  const { name } = status;
  if (extensionKey(name) === 'extensionmanager') {
    throw new Error('The extension manager cannot disable itself. Only the user can.');
  }
  if (restricted || (tools.length === 0 && (await isClosedTo(host, name, caller)))) {
    throw new Error(`You may not use all tools of "${name}", so you cannot disable it.`);
  }
  await host.disableExtension(name);
  return { name, state: 'stopped' };
}

async function find(host: Host, name: string, caller: Caller | undefined): Promise<SeenExtension> {
  const seen = await extensionsSeenBy(host, caller);
  const found = seen.find(({ status }) => extensionKey(status.name) === extensionKey(name));
  if (found) return found;
  const [near] = nearNames(
    name,
    seen.map(({ status }) => status.name),
  );
  const hint = near ? `Did you mean "${near}"?` : 'See list_extensions; only the user can add one.';
  throw new Error(`There is no extension "${name}". ${hint}`);
}
