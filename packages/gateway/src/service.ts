import { type Caller, type ExtensionManager, type JsonObject, messageOf } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { META } from '@toolyard/mcp/protocol';
import manifest from '../package.json' with { type: 'json' };
import { Apps } from './apps/apps.js';
import { CallerLimit } from './caller-limit.js';
import { ChangeFeed } from './changes/change-feed.js';
import { LoginRequests } from './login-requests/login-requests.js';
import { LoginLinks } from './logins/login-links.js';
import { Methods } from './methods.js';
import { Handover } from './modern/handover.js';
import { HeldCalls } from './modern/held-calls.js';
import { authenticates, type GatewaySettings, type ServeHttpOptions } from './options.js';
import { Backlog } from './output/backlog.js';
import { Owners } from './owners.js';
import type { Asker } from './protocol/messages.js';
import { RepairLog } from './repair/repair-log.js';
import { SessionLimit } from './session-limit.js';
import { ModernTasks } from './tasks/modern-tasks.js';
import { SeenTasks } from './tasks/seen-tasks.js';
import { TaskStarts } from './tasks/task-starts.js';
import { ToolMethods } from './tools/tool-methods.js';
import { Work } from './work.js';

/** A handshake that waited for every slow start would make clients give up. */
const INSTRUCTIONS_WAIT_MS = 3000;

/** What all the clients of one gateway share. */
export class Service {
  readonly manager: ExtensionManager;
  readonly serverInfo: { name: string; version: string };
  /** What every result of 2026-07-28 says in `_meta`. */
  readonly resultMeta: JsonObject;
  /** A reload replaces them, so they are read at each use. */
  settings: GatewaySettings;
  readonly onError: (error: unknown) => void;
  readonly work = new Work();
  readonly sessionLimit: SessionLimit;
  readonly backlog: Backlog;
  readonly subscriptionLimit = new CallerLimit(20_000, 'subscriptions to resources and tasks');
  readonly requestLimit = new CallerLimit(10_000, 'requests in flight');
  readonly tools: ToolMethods;
  readonly owners = new Owners((problem) => this.onError(problem));
  readonly repairs = new RepairLog((problem) => this.onError(problem));
  readonly logins = new LoginLinks();
  readonly methods: Methods;
  readonly changes: ChangeFeed;
  readonly held: HeldCalls;
  readonly seenTasks = new SeenTasks(() => authenticates(this.settings));
  readonly taskStarts: TaskStarts;
  readonly modernTasks: ModernTasks = new ModernTasks(this);
  readonly #loginRequests: LoginRequests;
  readonly #streams = new Set<() => void>();
  #draining = false;

  constructor(manager: ExtensionManager, options: ServeHttpOptions) {
    this.manager = manager;
    this.serverInfo = options.serverInfo ?? { name: 'toolyard', version: manifest.version };
    this.resultMeta = { [META.serverInfo]: this.serverInfo };
    this.settings = options;
    this.onError =
      options.onError ??
      ((error) => process.emitWarning(manager.redact(messageOf(error)), 'ToolyardWarning'));
    this.backlog = new Backlog(() => this.settings.limits, this.onError);
    this.sessionLimit = new SessionLimit(() => this.settings);
    this.changes = new ChangeFeed(manager);
    this.#loginRequests = new LoginRequests(manager, this.changes, this.logins);
    const apps = new Apps(manager, this.repairs);
    const source = options.tools ?? manager;
    this.taskStarts = new TaskStarts(
      source,
      this.seenTasks,
      () => this.settings.waitForTasks ?? true,
    );
    this.tools = new ToolMethods(
      manager,
      source,
      this.repairs,
      this.#loginRequests,
      apps,
      this.taskStarts,
    );
    this.methods = new Methods(manager, this.tools, this.owners, this.#loginRequests, apps);
    this.held = new HeldCalls(
      this.sessionLimit,
      this.work,
      options.store && new Handover(options.store, this.work, this.onError),
    );
  }

  /** Who a client is where nobody is authenticated. */
  get localCaller(): Caller {
    return this.settings.caller ?? { id: 'local' };
  }

  get drainTimeoutMs(): number {
    return this.settings.drainTimeoutMs ?? 25_000;
  }

  get draining(): boolean {
    return this.#draining;
  }

  /** The extensions' instructions as one text, if there are any. */
  async instructions({ caller, session }: Asker): Promise<string | undefined> {
    const listing = this.manager.listInstructions({ caller, session });
    if (!(await settlesWithin(INSTRUCTIONS_WAIT_MS, listing))) return undefined;
    const sections = (await listing).map(
      ({ extension, instructions }) => `## ${extension}\n\n${instructions}`,
    );
    return sections.join('\n\n') || undefined;
  }

  /** Resolves when the signal aborts or the gateway begins to drain. */
  untilDraining(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this.#streams.delete(end);
        resolve();
      };
      this.#streams.add(end);
      signal.addEventListener('abort', end, { once: true });
      if (this.#draining || signal.aborted) end();
    });
  }

  /** Ends the subscription streams, and resolves when the requests in flight have been answered. */
  drain(): Promise<void> {
    this.#draining = true;
    for (const end of this.#streams) end();
    return this.work.done();
  }

  close(): void {
    this.held.close();
    this.modernTasks.close();
    this.#loginRequests.close();
    this.changes.close();
    this.backlog.losses.report();
  }
}
