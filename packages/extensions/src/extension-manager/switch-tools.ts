import {
  type ExtensionStatus,
  extensionKey,
  type Host,
  type ListOptions,
  nearNames,
} from '@toolyard/core';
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
      run: async (_, { caller, session }) => ({
        extensions: (await extensionsSeenBy(host, { caller, session })).map(
          ({ status, tools }) => ({
            name: status.name,
            description: status.description,
            enabled: status.state !== 'stopped',
            state: status.state,
            per: status.per,
            tool_count: tools.length,
            // The message may hold a command line and its output, which are the host's business.
            error: caller ? status.error?.code : status.error?.message,
            ...lacks(status),
          }),
        ),
      }),
    }),
    platformTool({
      name: 'enable_extension',
      title: 'Enable an extension',
      description:
        'Starts an extension that the user has configured, and gives the names of its tools. It cannot add one.',
      annotations: { ...SWITCHES, destructiveHint: false },
      input,
      run: ({ name }, { caller, session }) => enable(host, name, { caller, session }),
    }),
    platformTool({
      name: 'disable_extension',
      title: 'Disable an extension',
      description: 'Stops an extension and withdraws its tools, until it is enabled again.',
      annotations: { ...SWITCHES, destructiveHint: true },
      input,
      run: ({ name }, { caller, session }) => disable(host, name, { caller, session }),
    }),
  ];
}

/** What the user has to supply before their instance can start. */
function lacks({ error }: ExtensionStatus): {
  missing_credentials?: string[];
  needs_login?: boolean;
} {
  return { missing_credentials: error?.details?.missing, needs_login: error?.details?.login };
}

async function enable(host: Host, asked: string, asker: ListOptions) {
  const { name, state } = (await find(host, asked, asker)).status;
  await host.enableExtension(name).catch((cause: unknown) => {
    throw asker.caller
      ? new Error(`"${name}" could not be started. Ask whoever runs the host.`, { cause })
      : cause;
  });
  // What a guard that judges only tools lets the caller have shows only once the extension runs.
  const seen = (await extensionsSeenBy(host, asker)).find(({ status }) => status.name === name);
  if (seen) return { name, state: seen.status.state, tools: seen.tools, ...lacks(seen.status) };
  if (state === 'stopped') await host.disableExtension(name);
  throw new Error(`You may use no tool of "${name}", so it stays disabled.`);
}

async function disable(host: Host, asked: string, asker: ListOptions) {
  const { status, tools, restricted } = await find(host, asked, asker);
  const { name } = status;
  if (extensionKey(name) === 'extensionmanager') {
    throw new Error('The extension manager cannot disable itself. Only the user can.');
  }
  if (status.per && asker.caller) {
    throw new Error(`Each ${status.per} has its own "${name}", so only the host can disable it.`);
  }
  if (restricted || (tools.length === 0 && (await isClosedTo(host, name, asker)))) {
    throw new Error(`You may not use all tools of "${name}", so you cannot disable it.`);
  }
  await host.disableExtension(name);
  return { name, state: 'stopped' };
}

async function find(host: Host, name: string, asker: ListOptions): Promise<SeenExtension> {
  const seen = await extensionsSeenBy(host, asker);
  const found = seen.find(({ status }) => extensionKey(status.name) === extensionKey(name));
  if (found) return found;
  const [near] = nearNames(
    name,
    seen.map(({ status }) => status.name),
  );
  const hint = near ? `Did you mean "${near}"?` : 'See list_extensions; only the user can add one.';
  throw new Error(`There is no extension "${name}". ${hint}`);
}
