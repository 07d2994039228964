import { existsSync } from 'node:fs';
import { type Attachment, type ExtensionStatus, messageOf, type SecretStore } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { gatewayFromConfig, gatewayHandlers } from '@toolyard/gateway';
import { systemSecretStore } from '@toolyard/store-keyring';
import { keepRecords } from '../../cli/keep-records.js';
import { LOGIN_COMMAND } from '../../cli/session.js';
import type { ConfiguredManager } from '../../configured-manager.js';
import { LoopGuard } from '../../loops/loop-guard.js';
import { openToolyard } from '../../open-toolyard.js';
import { signatureWithLocks } from '../../sections/lock-inputs.js';
import { readConfig } from '../../wiring/config-source.js';
import { warningsOf } from '../../wiring/entries.js';
import type { Channel } from '../channel.js';
import {
  type DaemonStatus,
  failureOf,
  type Purpose,
  type Reply,
  type Surroundings,
} from '../protocol.js';
import { Commands } from './commands.js';
import { borrowPath, compareSurroundings, folderWarnings } from './differences.js';
import { Freshness } from './freshness.js';
import { McpClients } from './mcp-clients.js';
import { retryFailed } from './retry-failed.js';

/** Without roots, since a shared extension would keep one client's for all. */
const DECLARED_TO_SHARED = ['elicitation', 'elicitation.url', 'sampling', 'apps'] as const;
const MOST_CLIENTS = 256;
const DRAIN_MS = 25_000;
/** However short the idle time, whoever started the daemon gets this long to attach. */
const FIRST_CLIENT_MS = 30_000;

interface Parts {
  configs: readonly string[];
  manager: ConfiguredManager;
  secrets: SecretStore;
  commands: Commands;
  clients: McpClients;
  /** The signature of the config's files from before they were read. */
  asRead: string;
  warn(message: string): void;
  endRecords(): Promise<unknown>;
}

/** One manager, and the commands and MCP clients that use it. */
export class Daemon {
  /** After how long without a client it is to end. Absent while it is to run until it is stopped. */
  idleSeconds: number | undefined;
  readonly #parts: Parts;
  readonly #freshness: Freshness;
  readonly #work = new Set<Promise<unknown>>();
  #lastUsed = performance.now() + FIRST_CLIENT_MS;
  #isClosing = false;
  #lacksProgram = false;

  static async open(configs: readonly string[]): Promise<Daemon> {
    const asRead = signatureWithLocks(configs);
    const config = [...configs];
    const gateway = gatewayFromConfig((await readConfig({ config })).sections.gateway);
    const commands = new Commands();
    const secrets = systemSecretStore();
    const loops = new LoopGuard(configs.at(-1));
    let warn = (_message: string): void => undefined;
    const attach = (attachment: Attachment): void => {
      warn = (message) => attachment.warn(message);
    };
    const manager = await openToolyard({
      config,
      secrets,
      loops,
      serving: true,
      loginCommand: LOGIN_COMMAND,
      ask: commands.ask,
      guards: [commands.guard, { attach }],
      handlers: gatewayHandlers({ capabilities: gateway.capabilities ?? DECLARED_TO_SHARED }),
      onUnheardWarning: () => undefined,
    });
    const endRecords = keepRecords(manager, { config }, warn);
    const clients = new McpClients(manager, gateway.options, loops, warn);
    return new Daemon({ configs, manager, secrets, commands, clients, asRead, warn, endRecords });
  }

  private constructor(parts: Parts) {
    this.#parts = parts;
    const { manager, configs, asRead } = parts;
    this.#freshness = new Freshness(manager, configs, asRead, () => void this.#recheckClients());
    const note = ({ error }: ExtensionStatus): void => {
      this.#lacksProgram ||= error?.code === 'START_FAILED';
    };
    for (const status of manager.status()) note(status);
    manager.on('status', note);
  }

  /** Looks for a changed config, and says whether there is still a reason to run. */
  look(): boolean {
    this.#freshness.look();
    if (this.#work.size > 0) return true;
    const idleMs = performance.now() - this.#lastUsed;
    // No command could reach it, and an editor's save is over sooner.
    if (this.#freshness.error && idleMs > 1000 && this.#isConfigGone()) return false;
    return this.idleSeconds === undefined || idleMs < this.idleSeconds * 1000;
  }

  warn(message: string): void {
    this.#parts.warn(message);
  }

  /** Serves a connection, and resolves when nothing more will be sent on it. */
  async serve(channel: Channel, purpose: Purpose): Promise<void> {
    if (purpose.for === 'status') return channel.send({ status: this.#status() } satisfies Reply);
    if (purpose.for === 'changed') {
      // Whoever comes next waits for it.
      void this.#freshness.renew(purpose);
      return channel.send({} satisfies Reply);
    }
    if (!('directory' in purpose)) return;
    if (this.#work.size >= MOST_CLIENTS)
      return channel.send({
        refusal: `The daemon has ${MOST_CLIENTS} clients already.`,
      } satisfies Reply);
    const work = this.#serveClient(channel, purpose);
    this.#work.add(work);
    await work.finally(() => {
      this.#work.delete(work);
      this.#lastUsed = performance.now();
    });
  }

  /** Lets the calls in flight finish, and resolves when every extension has shut down. */
  async close(): Promise<void> {
    const { manager, commands, clients, endRecords } = this.#parts;
    this.#isClosing = true;
    commands.stopping.abort();
    for (const { controller } of clients.all) controller.abort();
    await settlesWithin(DRAIN_MS, Promise.allSettled(this.#work));
    await manager.close();
    await endRecords();
  }

  async #serveClient(channel: Channel, purpose: Extract<Purpose, Surroundings>): Promise<void> {
    const { manager, commands, clients } = this.#parts;
    if (purpose.for === 'keep') this.idleSeconds = undefined;
    if (this.#lacksProgram) borrowPath(purpose);
    await this.#freshness.catchUp();
    const { error } = this.#freshness;
    // An MCP client gets what is running, as those that are attached already do.
    if (error && (purpose.for !== 'serve' || this.#isConfigGone()))
      return channel.send({ failure: manager.redact(failureOf(error)) } satisfies Reply);
    const { refusal, warnings = [] } = await this.#compare(purpose);
    if (purpose.for === 'keep') {
      const all = [...(refusal ? [refusal] : []), ...this.#warnings(purpose)];
      return channel.send({ warnings: all, status: this.#status() } satisfies Reply);
    }
    if (refusal) return channel.send({ refusal } satisfies Reply);
    const tools = purpose.for === 'serve' ? await clients.toolsFor(purpose) : undefined;
    if (this.#isClosing || channel.socket.readableEnded || channel.socket.destroyed) return;
    channel.send({ warnings: [...this.#warnings(purpose), ...warnings] } satisfies Reply);
    if (tools) retryFailed(manager);
    if (tools) await clients.serve(channel.release(), purpose, tools);
    else await commands.serve(manager, channel, purpose.directory);
  }

  /** What a client would have been told on standard error by a manager of its own. */
  #warnings(purpose: Purpose): string[] {
    const { manager } = this.#parts;
    const { error, warnings } = this.#freshness;
    const failed = manager
      .status()
      .filter(({ state }) => state === 'failed' && purpose.for === 'serve');
    const folders =
      purpose.for === 'serve' ? folderWarnings(manager.config, purpose.directory) : [];
    return manager.redact([
      ...(error
        ? [`The config was not applied, and what is running stays: ${messageOf(error)}`]
        : []),
      ...warningsOf(manager.config).map(({ message }) => message),
      ...warnings,
      ...folders.values(),
      ...failed.map(({ name, error }) => `${name} (${error?.code}): ${error?.message}`),
    ]);
  }

  /** A new entry may use a variable in which a client differs. Its relay then goes on alone. */
  async #recheckClients(): Promise<void> {
    for (const { surroundings, controller } of [...this.#parts.clients.all])
      if ((await this.#compare(surroundings)).refusal) controller.abort();
  }

  #compare(client: Surroundings): ReturnType<typeof compareSurroundings> {
    const { manager, configs, secrets } = this.#parts;
    return compareSurroundings(manager.config, configs, client, secrets);
  }

  #isConfigGone(): boolean {
    return this.#parts.configs.some((path) => !existsSync(path));
  }

  #status(): DaemonStatus {
    const { manager, clients } = this.#parts;
    const { error } = this.#freshness;
    return {
      directory: process.cwd(),
      idleSeconds: this.idleSeconds,
      clients: [...clients.all].map(({ surroundings: { directory } }) => ({ directory })),
      extensions: manager.status(),
      configError: error ? manager.redact(messageOf(error)) : undefined,
    };
  }
}
