import { once } from 'node:events';
import type { Caller } from '@toolyard/core';
import { messageOf, ToolyardError } from '@toolyard/core/errors';
import { settlesWithin } from '@toolyard/core/timing';
import type { ConfiguredManager } from '../configured-manager.js';
import type { ExtensionReport } from '../operations/extensions.js';
import type { Answerers, OperationContext } from '../operations/operation.js';
import {
  type AnswerOf,
  isLazy,
  type OperationName,
  type RequestOf,
  runOperation,
} from '../operations/table.js';
import type { HostOptions } from '../sections/table.js';
import { type CallerFlags, callerOf } from './caller.js';
import { ConfigChoice } from './config-choice.js';
import { Output } from './output.js';
import { askOnTerminal } from './prompts.js';
import { answeringHandlers } from './questions.js';
import { factsOf, isUsageError, readingConfig, usageError } from './usage-error.js';

/** What errors tell the user of the command line to run, in place of a function to call. */
export const LOGIN_COMMAND = 'toolyard login';

const LAST_OUTPUT_MS = 2000;

/** One run of the command line: its options, its output, its manager and how it ends. */
export class Session {
  readonly output = new Output();
  exitCode = 0;
  /** Whom the command acts as. Absent for the host. */
  caller: Caller | undefined;
  config = new ConfigChoice();
  readonly #controller = new AbortController();
  readonly #warned = new Set<string>();
  #verbose = false;
  #toolyard: ConfiguredManager | undefined;
  #endRecords: (() => Promise<unknown>) | undefined;
  #drains = false;

  /** Aborts on Ctrl-C or SIGTERM. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  configure(options: { config?: string[]; json?: boolean; verbose?: boolean } & CallerFlags): void {
    this.config = new ConfigChoice(options.config);
    this.#verbose = options.verbose ?? false;
    this.output.json = options.json ?? false;
    this.caller = callerOf(options);
  }

  /** Makes the manager, which `end` closes. Its warnings go to stderr unless `onWarning` takes them. */
  async open(
    options: HostOptions = {},
    onWarning?: (warning: { message: string; extension?: string }) => void,
  ): Promise<ConfiguredManager> {
    const { openToolyard } = await import('../open-toolyard.js');
    const { keepRecords } = await import('./keep-records.js');
    const { output } = this;
    const ask = output.interactive ? askOnTerminal(output) : undefined;
    const config = options.config ?? this.config.requireFiles();
    const warn = onWarning ?? (({ message }) => output.warn(message));
    // Some warnings come while the manager is being made, before anything can listen to it.
    const toolyard = await readingConfig(
      openToolyard({
        config,
        ask,
        loginCommand: LOGIN_COMMAND,
        onUnheardWarning: warn,
        ...options,
      }),
    );
    this.#toolyard = toolyard;
    this.#endRecords = keepRecords(toolyard, { config, ...options }, (text) => output.warn(text));
    toolyard.on('warning', warn);
    if (this.#verbose)
      toolyard.on('log', ({ extension, message }) => output.note(`[${extension}] ${message}`));
    this.signal.throwIfAborted();
    return toolyard;
  }

  /** Runs an operation: in the daemon if one runs for the config, and else on a manager of its own. */
  async perform<Name extends OperationName>(
    name: Name,
    request: RequestOf<Name>,
    answerers: Answerers = {},
  ): Promise<AnswerOf<Name>> {
    const done = this.#toolyard ? undefined : await this.#performInDaemon(name, request, answerers);
    if (done) return done.answer as AnswerOf<Name>;
    const { ask } = answerers;
    const manager =
      this.#toolyard ??
      (await this.open({
        lazy: isLazy(name),
        handlers: answeringHandlers(answerers),
        ...(ask && { ask }),
      }));
    const context = { ...this.contextOf(manager), wire: answerers.wire };
    return (await runOperation(name, request, context)) as AnswerOf<Name>;
  }

  /** What an operation runs with on a manager in this process. */
  contextOf(manager: ConfiguredManager): OperationContext {
    const { output, caller, signal } = this;
    return {
      manager,
      asker: { caller },
      options: { caller, signal, onProgress: (progress) => output.progress(progress) },
      signal,
      activity: (text) => output.activity(text),
      note: (text) => output.note(text),
      warn: (text) => output.warn(text),
    };
  }

  /** Says which extensions are down, and makes the exit status 1 if any is, unless for want of a caller's own. */
  reportFailures(extensions: readonly ExtensionReport[]): void {
    for (const { status, need } of extensions) {
      const { name, state, error } = status;
      if (need) this.output.note(need.message);
      if (need || !error || state === 'stopped') continue;
      this.exitCode = 1;
      this.output.error(`${name} (${error.code}): ${error.message}`);
    }
  }

  /** Leaves it to the command to wind up when `signal` aborts, and makes that a clean exit. */
  drainOnSignal(): void {
    this.#drains = true;
  }

  interrupt(exitCode: number): void {
    this.#controller.abort(new ToolyardError('CANCELLED', 'Interrupted.'));
    if (this.#drains) return;
    this.exitCode = exitCode;
    void this.#toolyard?.close();
  }

  fail(thrown: unknown): void {
    const error = this.signal.aborted && !this.#drains ? this.signal.reason : explained(thrown);
    const code = error instanceof ToolyardError ? error.code : 'UNEXPECTED';
    const message = this.#toolyard?.redact(messageOf(error)) ?? messageOf(error);
    if (!this.signal.aborted || this.#drains) this.exitCode = isUsageError(error) ? 2 : 1;
    if (this.output.json) this.output.printJson({ error: { code, message }, ...factsOf(error) });
    else this.output.error(`${message} (${code})`);
    if (
      !this.caller &&
      error instanceof ToolyardError &&
      error.details?.missing &&
      code === 'AUTH_REQUIRED'
    )
      this.output.note('Name a caller with --caller ID.');
  }

  /** The parser has already explained itself on stderr. */
  misused(message: string, json: boolean): void {
    this.exitCode = 2;
    if (json)
      this.output.printJson({
        error: { code: 'INVALID_ARGUMENTS', message: message.replace(/^error: /, '') },
      });
  }

  async end(): Promise<void> {
    this.output.activity(undefined);
    await this.#toolyard?.close();
    await this.#endRecords?.();
    // A result waits for a pager for as long as it takes. A process that is to stop does not.
    const flushed = this.output.flush();
    if (!this.#drains) await Promise.race([flushed, this.#interrupted()]);
    await settlesWithin(LAST_OUTPUT_MS, flushed);
  }

  async #performInDaemon(name: OperationName, request: unknown, answerers: Answerers) {
    const { performInDaemon } = await import('../daemon/client/perform.js');
    const { output, caller, signal } = this;
    const ask = answerers.ask ?? (output.interactive ? askOnTerminal(output) : undefined);
    return performInDaemon(name, request, {
      configs: this.config.requireFiles(),
      caller,
      verbose: this.#verbose,
      output,
      signal,
      answerers: { ...answerers, ask },
      // A command may run several operations, and each is told the same as it attaches.
      warn: (text) => {
        if (!this.#warned.has(text)) output.warn(text);
        this.#warned.add(text);
      },
    });
  }

  async #interrupted(): Promise<void> {
    if (!this.signal.aborted) await once(this.signal, 'abort');
  }
}

/** Node's own message for this is "ENOENT: no such file or directory, uv_cwd". */
function explained(error: unknown): unknown {
  if (Object(error).syscall !== 'uv_cwd') return error;
  return usageError('The current folder no longer exists. Change to one that does.', 'NOT_FOUND');
}
