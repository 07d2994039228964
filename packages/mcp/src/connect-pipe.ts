import {
  type CallContext,
  type ConnectContext,
  type Extension,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { exchangeInRounds } from './features/input-rounds.js';
import { declaredNotices, ListExpiry } from './features/list-expiry.js';
import { listenForListChanges } from './features/listen.js';
import { completerOf, promptsOf } from './features/prompts.js';
import { resourcesOf } from './features/resources.js';
import { settlingRoots } from './features/settle-roots.js';
import { toolsOf } from './features/tools.js';
import { exchangeWithVisits } from './features/url-required.js';
import type { Pipe } from './pipe.js';
import type { ClientSession } from './session/client-session.js';
import { type Greeting, shakeHands } from './session/handshake.js';
import type { HostRequests } from './session/host-requests.js';
import { openSession } from './session/open-session.js';
import { ServerTasks } from './tasks/server-tasks.js';

/** Options of `connectPipe`. */
export interface ConnectPipeOptions {
  /** False begins with `initialize`, for a server known to be older than 2026-07-28. Default true. */
  probe?: boolean;
  /** Asks for bare tool names. Default false. */
  unprefixed?: boolean;
  /** Gives members for a call's `_meta`, which replace the caller's own. Default none. */
  meta?(call: CallContext): JsonObject;
}

/**
 * Connects to an MCP server of any revision from 2024-11-05 to 2026-07-28. `open` is called a
 * second time only if the first pipe closes during the handshake, as some old servers do when probed.
 */
export async function connectPipe(
  open: () => Pipe | Promise<Pipe>,
  context: ConnectContext,
  options: ConnectPipeOptions = {},
): Promise<Extension> {
  const { probe = true, unprefixed } = options;
  const { session, host } = openSession(await open(), context);
  session.metaOf = options.meta;
  const close = () =>
    session.close().catch((error) => context.warn(`Closing failed: ${messageOf(error)}`));
  const withdraw = context.defer(close);
  context.signal.addEventListener('abort', close);
  try {
    context.signal.throwIfAborted();
    await session.pipe.start();
    const greeting = await shakeHands(session, host.capabilities, probe);
    const extension = await extensionOf(session, host, greeting, context, unprefixed);
    // From here on the manager closes it, so that it may first let calls finish.
    context.signal.removeEventListener('abort', close);
    return extension;
  } catch (error) {
    const { endedBy } = session;
    await close();
    withdraw();
    context.signal.throwIfAborted();
    if (endedBy && probe) return connectPipe(open, context, { ...options, probe: false });
    throw startFailure(endedBy ?? error);
  }
}

async function extensionOf(
  session: ClientSession,
  host: HostRequests,
  { capabilities, version, instructions, gateways }: Greeting,
  context: ConnectContext,
  unprefixed: boolean | undefined,
): Promise<Extension> {
  const exchange = (session.envelope ? exchangeInRounds : exchangeWithVisits)(session, host);
  const expiry = new ListExpiry(context);
  const connection = { session, exchange, capabilities, context, expiry };
  if (!session.envelope) expiry.announced(declaredNotices(capabilities));
  if (session.envelope) await listenForListChanges(connection);
  else if (capabilities.logging) {
    // Some servers log nothing until they are given a level.
    session
      .request('logging/setLevel', { level: 'debug' })
      .catch((error) => context.log({ level: 'debug', logger: 'mcp', message: messageOf(error) }));
  }
  if (!session.envelope && host.capabilities.roots) reportChangedRoots(session, context);
  if (session.endedBy) throw session.endedBy;
  const reportEnd = (reason: Error) => context.closed(reason);
  session.endListeners.add(reportEnd);
  const serverTasks = new ServerTasks(connection, host);
  const { listTools, callTool, tasks } = toolsOf(connection, serverTasks);
  return {
    info: { version, instructions, unprefixed, ...(gateways && { gateways }) },
    listTools:
      context.owner?.per === 'session' ? settlingRoots(listTools, session, host) : listTools,
    callTool,
    tasks,
    resources: capabilities.resources ? resourcesOf(connection) : undefined,
    prompts: capabilities.prompts ? promptsOf(connection) : undefined,
    complete: completerOf(connection),
    async close() {
      session.endListeners.delete(reportEnd);
      if (serverTasks.isCancelling) await serverTasks.untilCancelled();
      return session.close();
    },
  };
}

/** An older server keeps the roots that it was given until it is told to ask again. */
function reportChangedRoots(session: ClientSession, context: ConnectContext): void {
  const stop = context.watchRoots?.(() =>
    session.post({ jsonrpc: '2.0', method: 'notifications/roots/list_changed' }),
  );
  if (stop) context.defer(stop);
}

function startFailure(error: unknown): ToolyardError {
  const known = error instanceof ToolyardError ? error : undefined;
  const aboutARequest = ['PROTOCOL', 'OUTCOME_UNKNOWN'].includes(known?.code ?? 'PROTOCOL');
  if (known && !aboutARequest) return known;
  return new ToolyardError('START_FAILED', messageOf(error), {
    cause: error,
    details: known?.details,
  });
}
