import { type Caller, extensionKey, type JsonObject, type WireEvent } from '@toolyard/core';
import { maskJsonText } from '@toolyard/core/secrets';
import { sleep } from '@toolyard/core/timing';
import { configMasking } from '../logs/log-masking.js';
import { call } from './call.js';
import { focus, requireUsable } from './focus.js';
import type { OperationContext, WireLine } from './operation.js';

const LONGEST_TEXT = 65_536;

export interface WireRequest {
  extension: string;
  /** What to call once it is up, by the tool's public name or its own. */
  call?: { tool: string; args: JsonObject; pairs: [string, string[]][] } | undefined;
  restart?: boolean | undefined;
  follow?: boolean | undefined;
}

/** Shows an extension's messages while it is started, listed and perhaps called. */
export async function wire(
  request: WireRequest,
  context: OperationContext,
): Promise<{ count: number; isError: boolean }> {
  const { manager, asker } = context;
  const isNamed = (name: string) => extensionKey(name) === extensionKey(request.extension);
  const mask = configMasking(manager);
  let count = 0;
  const stop = manager.on('wire', (event) => {
    if (isNamed(event.extension) && isFor(asker.caller, event))
      context.wire?.(lineOf(event, ++count, (text) => mask(text, event.extension)));
  });
  try {
    const status = manager.status(asker).find(({ name }) => isNamed(name));
    if (asker.caller && status && !status.per)
      context.note(`"${status.name}" is shared, so only this caller's calls are shown.`);
    else if (status?.state === 'ready' && !request.restart)
      context.note(`"${status.name}" is running already. Add --restart to see its handshake.`);
    if (status && request.restart && status.state !== 'idle')
      await manager.restartExtension(status.name, status.per || asker.caller ? asker : undefined);

    const isError = await focus(request.extension, context, async (own, extensions) => {
      requireUsable(extensions);
      return request.call ? callOwn(request.call, isNamed, own) : false;
    });
    if (request.follow) await follow(context);
    return { count, isError };
  } finally {
    stop();
  }
}

async function follow({ signal, stopping = signal, note }: OperationContext): Promise<void> {
  note('Watching until Ctrl-C.');
  const over = AbortSignal.any([signal, stopping]);
  // The timer keeps the process alive, which an extension inside it would not.
  while (!over.aborted) await Promise.allSettled([sleep(60_000, over)]);
  signal.throwIfAborted();
  note('The daemon is stopping.');
}

async function callOwn(
  { tool, args, pairs }: NonNullable<WireRequest['call']>,
  isNamed: (extension: string) => boolean,
  context: OperationContext,
): Promise<boolean> {
  const { manager, asker, options } = context;
  const own = (await manager.listTools(asker)).find(
    ({ extension, originalName }) => isNamed(extension) && originalName === tool,
  );
  // The daemon finds the terminal that is to approve a call by the command's own session.
  const session = own && context.inDaemon ? options.session : asker.session;
  // Progress is among the messages.
  const quiet = { ...context, options: { ...options, session, onProgress: undefined } };
  return (await call({ tool: own?.name ?? tool, args, pairs }, quiet)).isError ?? false;
}

/** The host sees all. A caller sees its own calls, and what no other caller's instance can have said. */
function isFor(watcher: Caller | undefined, { caller, owner }: WireEvent): boolean {
  const party = caller ?? owner;
  return !watcher || (party?.id === watcher.id && party.tenant === watcher.tenant);
}

function lineOf(event: WireEvent, number: number, mask: (text: string) => string): WireLine {
  const { extension, direction } = event;
  const { id, tenant } = event.caller ?? event.owner ?? {};
  // Half of a secret would no longer be recognised, so the cut comes last.
  const text = maskJsonText(event.text, mask);
  return {
    number,
    time: new Date().toISOString(),
    extension,
    direction,
    ...((id ?? tenant) !== undefined && { caller: { id, tenant } }),
    text: text.slice(0, LONGEST_TEXT),
    ...(text.length > LONGEST_TEXT && { omitted: text.length - LONGEST_TEXT }),
  };
}
