import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type LaunchContext, messageOf, ToolyardError } from '@toolyard/core';
import { startTimer, untilAborted } from '@toolyard/core/timing';
import { withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import {
  type Install,
  type InstallRecord,
  RECORD_FILE,
  RECORD_VERSION,
  readInstall,
} from './install-record.js';
import { markRunning } from './usage.js';

const INSTALL_MINUTES = 15;
const REPORT_MS = 5000;

/** What the work of an install is given. */
export interface Job {
  /** Aborts when the manager closes or the time is up, and not when one start is given up. */
  signal: AbortSignal;
  /** Gives the function that says in a few words how far it is. */
  progress(tell: () => string): void;
}

/** Fills a new folder with a tree. */
export type Build = (folder: string, job: Job) => Promise<Omit<InstallRecord, 'version' | 'files'>>;

interface Pending {
  done: Promise<Install>;
  progress(): string;
}

/** The installs in one folder, as one manager uses them. It outlives a reload, and so do they. */
export class Installs {
  readonly #pending = new Map<string, Pending>();
  /** By install, the connections that run it. */
  readonly #running = new Map<string, { signals: Set<AbortSignal>; unmark(): void }>();
  #closed = new AbortController();
  #users = 0;

  constructor(readonly root: string) {}

  /** Returns what gives it up. When the last user has, the installs that are under way are ended. */
  retain(): () => Promise<void> {
    this.#users++;
    return async () => {
      if (--this.#users > 0) return;
      this.#closed.abort(new ToolyardError('CANCELLED', 'The install was stopped.'));
      this.#closed = new AbortController();
      await Promise.allSettled([...this.#pending.values()].map(({ done }) => done));
    };
  }

  /** Gives an install that is finished, and keeps it from being pruned until the connection ends. */
  use(name: string, context: LaunchContext): Install | undefined {
    // Pruning takes the record away before its last look at the marks, so one sees the other.
    this.hold(name, context);
    return readInstall(this.root, name);
  }

  /** The same, but makes it if need be. `what` names it in reports. */
  async obtain(name: string, what: string, context: LaunchContext, build: Build): Promise<Install> {
    const ready = this.use(name, context);
    if (ready) return ready;
    const pending = this.#pending.get(name) ?? this.#begin(name, what, build);
    const report = (message: string) => context.log({ level: 'notice', logger: 'lock', message });
    const began = performance.now();
    const seconds = () => Math.round((performance.now() - began) / 1000);
    report(`Installing ${what}, which is needed only once.`);
    const timer = setInterval(
      () => report(`Installing ${what}: ${pending.progress()}, ${seconds()} s so far.`),
      REPORT_MS,
    );
    try {
      const waiting = untilAborted(context.signal, pending.done);
      const install = await (context.untimed?.(waiting) ?? waiting);
      report(`Installed ${what} in ${seconds()} s.`);
      return install;
    } finally {
      clearInterval(timer);
    }
  }

  /** Keeps an install or a copy from being pruned until the connection ends. */
  hold(name: string, { signal, log }: LaunchContext): void {
    signal.throwIfAborted();
    const held = this.#running.get(name) ?? {
      signals: new Set(),
      unmark: markRunning(this.root, name),
    };
    this.#running.set(name, held);
    if (held.signals.has(signal)) return;
    held.signals.add(signal);
    signal.addEventListener('abort', () => {
      held.signals.delete(signal);
      if (held.signals.size > 0) return;
      this.#running.delete(name);
      try {
        held.unmark();
      } catch (error) {
        log({ level: 'warning', message: `Its install still counts as used: ${messageOf(error)}` });
      }
    });
  }

  #begin(name: string, what: string, build: Build): Pending {
    const late = new AbortController();
    const cancel = startTimer(INSTALL_MINUTES * 60_000, () => {
      const message = `Installing ${what} took more than ${INSTALL_MINUTES} minutes. Check the network and the registry.`;
      late.abort(new ToolyardError('START_FAILED', message));
    });
    const signal = AbortSignal.any([this.#closed.signal, late.signal]);
    const progress = (tell: () => string) => {
      pending.progress = tell;
    };
    const work = async () =>
      readInstall(this.root, name) ?? this.#install(name, build, { signal, progress });
    const pending: Pending = {
      progress: () => 'waiting for another process that installs it',
      done: withFileLock(join(this.root, name), work, { signal }).finally(() => {
        cancel();
        this.#pending.delete(name);
      }),
    };
    // Each start that still waits gets the failure, and the next one tries again.
    void Promise.allSettled([pending.done]);
    this.#pending.set(name, pending);
    return pending;
  }

  async #install(name: string, build: Build, job: Job): Promise<Install> {
    job.progress(() => 'downloading');
    const folder = join(this.root, name);
    const files = randomBytes(4).toString('hex');
    const code = join(folder, files);
    await removeInstall(folder);
    try {
      await mkdir(code, { recursive: true });
      const record: InstallRecord = { version: RECORD_VERSION, files, ...(await build(code, job)) };
      await writeFileAtomic(join(folder, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
      return { ...record, name, folder, code };
    } catch (error) {
      await removeInstall(folder);
      throw error;
    }
  }
}

/** The record goes first, so that a kill in the middle leaves nothing that looks whole. */
export async function removeInstall(folder: string): Promise<void> {
  await rm(join(folder, RECORD_FILE), { force: true });
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
