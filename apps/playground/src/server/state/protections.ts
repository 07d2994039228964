import { containerSection } from '@toolyard/config/host';
import {
  type Attachment,
  type ExtensionConfig,
  type ExtensionStatus,
  extensionKey,
  type Guard,
  type LaunchContext,
  type LaunchSpec,
  type ManagerParts,
} from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { type BuiltLock, type LockStatus, launchOfEntry } from '@toolyard/lock';
import type { Protection } from '../protocol.js';
import type { LockSource } from '../wiring/lock-source.js';

const NO_PROCESS = ['streamable_http', 'legacy_sse', 'openapi', 'platform', 'frontend'];

type Command = Parameters<LockSource>[0];
type Launch = Omit<Protection, 'locks'> & { lock: LockStatus | undefined };

/** Whether a config's top-level `container` or `sandbox` holds for an extension. */
export function canRunIn(
  place: 'container' | 'sandbox',
  { type, name }: { type: string; name: string },
): boolean {
  if (type === 'builtin' && place === 'sandbox') return extensionKey(name) === 'developer';
  return !NO_PROCESS.includes(type);
}

/** Passes each launch through its lock, and knows what holds each extension's processes. */
export class Protections {
  /** It belongs after the blocklist and before the malware check. */
  readonly guard: Guard = {
    attach: (attachment) => {
      this.#attachment = attachment;
    },
    launch: (spec, context) => this.#launch(spec, context),
  };
  #attachment: Attachment | undefined;
  /** The latest comes first. */
  #sources: LockSource[] = [];
  readonly #attached = new WeakSet<BuiltLock>();
  /** By extension, the launches whose connections have not ended, oldest first. */
  readonly #launches = new Map<string, Map<AbortSignal, Launch>>();
  /** What the lock had for an entry when it last changed its state. */
  readonly #foreseen = new WeakMap<ExtensionConfig, { state: string; lock?: LockStatus }>();

  constructor(
    private readonly shared: Pick<ManagerParts, 'container' | 'sandbox'>,
    private readonly workingDirectory?: string,
  ) {}

  /** Puts a lock ahead of the others, until the function that it gives is called. */
  useLock(source: LockSource): () => void {
    this.#sources.unshift(source);
    return () => {
      this.#sources = this.#sources.filter((it) => it !== source);
    };
  }

  /** What an extension's processes were started with or, if it has none, would be. */
  of(status: ExtensionStatus, entry: ExtensionConfig | undefined): Protection {
    // The lock may change before it next has no process.
    if (entry && this.#launches.has(status.name)) this.#foreseen.delete(entry);
    const running = [...(this.#launches.get(status.name)?.values() ?? [])];
    // While a change is starting, calls still go to the older process.
    const launches = entry ? running.slice(0, 1) : running;
    const { sandbox, container, lock } = launches[0] ?? this.#foresee(status, entry);
    const all = [lock, ...launches.map((it) => it.lock)].flatMap((it) => it ?? []);
    const distinct = new Map(all.map(({ revision, ...it }) => [JSON.stringify(it), it]));
    return { sandbox, container, locks: [...distinct.values()] };
  }

  /** Marks entries with their locked code as the command line does, so that no older tool list is used. */
  marked(entries: readonly ExtensionConfig[]): Promise<ExtensionConfig[]> {
    return Promise.all(
      entries.map(async (entry) => {
        const revision = (await this.#statusOf(entry))?.revision;
        return revision ? { ...entry, lock_revision: revision } : entry;
      }),
    );
  }

  async #launch(spec: LaunchSpec, context: LaunchContext): Promise<LaunchSpec> {
    if (spec.fromCall) return spec;
    const { sandbox, container, workingDirectory } = context;
    const locking = this.#lockOf(spec);
    const waiting = locking && untilAborted(context.signal, locking);
    const lock = await (waiting && (context.untimed?.(waiting) ?? waiting));
    const status = await lock?.statusOf(spec, {
      contained: container !== undefined,
      workingDirectory,
    });
    const guards = lock?.guards ?? [];
    if (lock && this.#attachment && !this.#attached.has(lock)) {
      this.#attached.add(lock);
      for (const guard of guards) guard.attach?.(this.#attachment);
    }
    this.#note(context, { sandbox, container, lock: status });
    let allowed = spec;
    for (const guard of guards) allowed = (await guard.launch?.(allowed, context)) ?? allowed;
    return allowed;
  }

  #note({ extension, signal }: LaunchContext, launch: Launch): void {
    signal.throwIfAborted();
    const launches = this.#launches.get(extension) ?? new Map<AbortSignal, Launch>();
    if (!launches.has(signal)) {
      signal.addEventListener('abort', () => {
        launches.delete(signal);
        if (launches.size === 0) this.#launches.delete(extension);
      });
    }
    this.#launches.set(extension, launches.set(signal, launch));
  }

  #lockOf(command: Command): Promise<BuiltLock> | undefined {
    for (const source of this.#sources) {
      const lock = source(command);
      if (lock) return lock;
    }
    return undefined;
  }

  #foresee(status: ExtensionStatus, entry: ExtensionConfig | undefined): Launch {
    // A plugin has no entry, and may run no process at all.
    if (!entry) return { lock: undefined };
    if (this.#foreseen.get(entry)?.state !== status.state) {
      const seen = { ...this.#foreseen.get(entry), state: status.state };
      this.#foreseen.set(entry, seen);
      void this.#statusOf(entry).then((lock) => Object.assign(seen, { lock }));
    }
    const container = canRunIn('container', status) && (entry.container ?? this.shared.container);
    const sandbox = canRunIn('sandbox', status) && (entry.sandbox ?? this.shared.sandbox);
    return {
      lock: this.#foreseen.get(entry)?.lock,
      // An entry whose container is malformed is refused, and its row says so.
      container: containerSection.schema.safeParse(container).data || undefined,
      sandbox: sandbox === true ? {} : sandbox || undefined,
    };
  }

  async #statusOf(entry: ExtensionConfig): Promise<LockStatus | undefined> {
    try {
      const command = await launchOfEntry(entry, { environment: process.env });
      if (!command) return undefined;
      const contained = Boolean(entry.container ?? this.shared.container);
      const { workingDirectory } = this;
      const lock = await this.#lockOf(command);
      return await lock?.statusOf(command, { contained, workingDirectory });
    } catch {
      // Its start meets the same error, and reports it.
      return undefined;
    }
  }
}
