import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { LogEntry, Process, ProcessExit } from '@toolyard/core';
import { backOffMs, sleep } from '@toolyard/core/timing';
import { untilDrained } from '../until-drained.js';
import { heldOutput } from './held-output.js';
import type { ProcessGroup } from './process-group.js';

const AFTER_END_OF_INPUT_MS = 750;
const AFTER_TERM_MS = 1500;
const AFTER_KILL_MS = 5000;
const LAST_OUTPUT_MS = 100;

/** What a host process is made of. */
export interface HostProcessParts {
  child: ChildProcessWithoutNullStreams;
  group: ProcessGroup;
  log(entry: LogEntry): void;
  /** Runs once, when the whole group is gone. */
  release(): Promise<void>;
}

/** A child of this process, which is stopped together with its descendants. */
export class HostProcess implements Process {
  readonly pid: number | undefined;
  readonly exited: Promise<ProcessExit>;
  readonly onStdout: Process['onStdout'];
  readonly onStderr: Process['onStderr'];
  readonly #parts: HostProcessParts;
  #stopping: Promise<void> | undefined;
  #gone = false;
  #outOfMemory = false;

  constructor(parts: HostProcessParts) {
    const { child, log } = parts;
    this.#parts = parts;
    this.pid = child.pid;
    const stdout = heldOutput(child.stdout, 'wait');
    const stderr = heldOutput(child.stderr, 'drop');
    this.onStdout = stdout.listen;
    this.onStderr = stderr.listen;
    for (const source of [child, child.stdin, child.stdout, child.stderr]) {
      // Mostly EPIPE from a process that has just died, of which its exit says more.
      source.on('error', (error: Error) => log({ level: 'debug', message: error.message }));
    }
    this.exited = new Promise((resolve) => {
      child.once('exit', async (code, signal) => {
        const exit = { code, signal, ...(this.#outOfMemory && { outOfMemory: true }) };
        this.stop().catch((error) => log({ level: 'warning', message: String(error) }));
        stdout.hurry();
        stderr.hurry();
        await lastOutput(child);
        resolve(exit);
      });
    });
  }

  write(text: string): void {
    const { stdin } = this.#parts.child;
    if (stdin.writable) stdin.write(text);
  }

  untilDrained(): Promise<void> | undefined {
    return untilDrained(this.#parts.child.stdin);
  }

  stop({ force = false } = {}): Promise<void> {
    // Once the group is gone, its id may be another's.
    if (force && !this.#gone) this.#parts.group.signal('SIGKILL');
    this.#stopping ??= this.#escalate();
    return this.#stopping;
  }

  /** Kills the group, and has its exit say that it passed its memory limit. */
  killForMemory(): void {
    this.#outOfMemory = true;
    if (!this.#gone) this.#parts.group.signal('SIGKILL');
  }

  async #escalate(): Promise<void> {
    const { child, group, log, release } = this.#parts;
    group.survey?.();
    child.stdin.end();
    await this.#until(() => (child.exitCode ?? child.signalCode) !== null, AFTER_END_OF_INPUT_MS);
    const isGone = () => !group.isAlive();
    const isKilled = () => {
      // Again each time, for a process outside the group may have forked since the last.
      group.signal('SIGKILL');
      return isGone();
    };
    this.#gone = isGone();
    if (!this.#gone) group.signal('SIGTERM');
    this.#gone ||= await this.#until(isGone, AFTER_TERM_MS);
    this.#gone ||= await this.#until(isKilled, AFTER_KILL_MS);
    if (this.#gone) await this.exited;
    else log({ level: 'warning', message: `Process ${this.pid} is still there after SIGKILL.` });
    await release();
  }

  async #until(isDone: () => boolean, limitMs: number): Promise<boolean> {
    const deadline = performance.now() + limitMs;
    for (let attempt = 0; !isDone(); attempt++) {
      if (performance.now() > deadline) return false;
      await sleep(backOffMs(attempt, 2, 25));
    }
    return true;
  }
}

/** A descendant may keep the pipes open, so their end is awaited only briefly after the exit. */
function lastOutput(child: ChildProcessWithoutNullStreams): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve();
    };
    // The immediate lets a busy event loop read the pipes once more.
    const timer = setTimeout(() => setImmediate(finish), LAST_OUTPUT_MS);
    child.once('close', finish);
  });
}
