import { AsyncLocalStorage } from 'node:async_hooks';
import { type Guard, identityKey, type Owner, type Scope, ToolyardError } from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import { digestOf } from '../../cli/config-name.js';
import type { ConfiguredManager } from '../../configured-manager.js';
import { isOperation, runOperation } from '../../operations/table.js';
import type { Channel } from '../channel.js';
import { failureOf, type Order, type Report } from '../protocol.js';
import { CommandLink } from './command-link.js';
import { folderWarnings } from './differences.js';
import { retryFailed } from './retry-failed.js';

/** How many folders keep their session while no command runs in them. */
const MOST_SESSIONS = 64;

/** Runs commands' operations. Those from one folder are one session, so its servers keep their state. */
export class Commands {
  readonly stopping = new AbortController();
  readonly #running = new Set<CommandLink>();
  /** By caller and session, the least recently used first. */
  readonly #scopes = new Map<string, Scope>();
  readonly #current = new AsyncLocalStorage<CommandLink>();
  readonly #bySignal = new WeakMap<AbortSignal, CommandLink>();

  /** Notes whose each call is. It has to come before the guard that asks for approval. */
  readonly guard: Guard = {
    call: (call) => {
      const link = this.#current.getStore();
      // A call that a tool makes in turn may run in the context of whoever started its extension.
      if (!link || !this.#running.has(link) || link.session !== call.session) return;
      this.#bySignal.set(call.signal, link);
      link.warnOf(call.tool.extension);
      if (link.order.verbose) link.calls.add(call.id);
    },
  };

  /** Puts an approval to the command that made the call, and to nobody else. */
  readonly ask: Ask = async ({ tool, args, signal }) => {
    const link = this.#bySignal.get(signal);
    if (link?.order.approves) return (await link.ask({ about: 'approval', tool, args })) === true;
    throw new Error('it needs approval, and this client has no terminal on which to give it.');
  };

  /** Serves one command that has been let in. */
  async serve(manager: ConfiguredManager, channel: Channel, directory: string): Promise<void> {
    const order = await channel.next<Order>();
    if (!order) return;
    const session = `commands-${digestOf(directory)}`;
    const link = new CommandLink(
      channel,
      order,
      session,
      folderWarnings(manager.config, directory),
    );
    const stopHearing = hear(manager, link);
    this.#running.add(link);
    try {
      if (!isOperation(order.name))
        throw new ToolyardError(
          'NOT_FOUND',
          `The daemon has no operation "${order.name}". Start it again.`,
        );
      this.#enter(manager, link, directory);
      const { name, request } = order;
      retryFailed(manager, request);
      const context = { ...link.contextOn(manager), stopping: this.stopping.signal };
      const answer = await this.#current.run(link, () => runOperation(name, request, context));
      channel.send({ is: 'answer', answer } satisfies Report);
    } catch (error) {
      channel.send({ is: 'failure', failure: manager.redact(failureOf(error)) } satisfies Report);
    } finally {
      this.#running.delete(link);
      // While it is on, it slows every promise of the process.
      if (this.#running.size === 0) this.#current.disable();
      stopHearing();
    }
  }

  #enter(
    manager: ConfiguredManager,
    { order: { caller }, session }: CommandLink,
    directory: string,
  ): void {
    const key = `${identityKey(caller)} ${session}`;
    const scope =
      this.#scopes.get(key) ?? manager.scope({ caller, session, workingDirectory: directory });
    this.#scopes.delete(key);
    this.#scopes.set(key, scope);
    const busy = new Set([...this.#running].map((link) => link.session));
    for (const [oldKey, old] of this.#scopes) {
      if (this.#scopes.size <= MOST_SESSIONS) break;
      if (busy.has(old.session)) continue;
      this.#scopes.delete(oldKey);
      void old.close();
    }
  }
}

/** Passes on the warnings, and with `--verbose` the logs, that are not another client's. */
function hear(manager: ConfiguredManager, link: CommandLink): () => void {
  const { caller, verbose } = link.order;
  const concerns = (owner: Owner | undefined): boolean =>
    !owner ||
    (owner.tenant === caller?.tenant &&
      (owner.id === caller?.id || (owner.per === 'tenant' && owner.tenant !== undefined)) &&
      (owner.per !== 'session' || owner.session === link.session));
  const stopWarnings = manager.on('warning', ({ owner, message }) => {
    if (concerns(owner)) link.tell({ is: 'warn', text: message });
  });
  if (!verbose) return stopWarnings;
  const stopLogs = manager.on('log', ({ owner, callId, extension, message }) => {
    if (callId === undefined ? concerns(owner) : link.calls.has(callId))
      link.tell({ is: 'note', text: `[${extension}] ${message}` });
  });
  return () => {
    stopWarnings();
    stopLogs();
  };
}
