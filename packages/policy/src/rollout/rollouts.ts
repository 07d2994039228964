import {
  type Attachment,
  extensionKey,
  type ListedTool,
  type Middleware,
  memoryStore,
  messageOf,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { changeOfRollouts } from './change-of-rollouts.js';
import { Rollout, type RolloutHost } from './rollout.js';
import { emptyRecord, type RolloutRecord, type RolloutStatus } from './rollout-record.js';
import { parseSpec, type RolloutSpec, refuseRival, type Side, sideKey } from './rollout-spec.js';
import { routeCall } from './route-call.js';
import { Twins } from './twins.js';

/** Middleware that runs canary rollouts, and the handle by which they are steered. */
export interface Rollouts extends Middleware {
  /** Begins a rollout, or resumes it from the store. It replaces one of the same name. */
  start(spec: RolloutSpec): void;
  /** Stops routing and hiding. Its counts and verdict stay in the store. */
  end(name: string): Promise<void>;
  /** Every rollout as this process knows it now. Other replicas' calls show within seconds. */
  status(): RolloutStatus[];
  /** Exchanges counts and state with the store now, which otherwise happens once a second. */
  sync(): Promise<void>;
  /** Sends every caller to the candidate, and ends its trial. */
  promote(name: string): Promise<RolloutStatus>;
  /** Sends every caller to the stable side. It holds in this process even if the store fails. */
  rollBack(name: string, reason?: string): Promise<RolloutStatus>;
  /** Forgets the counts and the verdict, so that the trial runs again. */
  reset(name: string): Promise<RolloutStatus>;
  /** Reports each change of state, wherever it was made. It returns the unsubscribe function. */
  onChange(listener: (status: RolloutStatus) => void): () => void;
}

const SYNC_MS = 1000;

/** Tries candidates on a share of callers, and rolls back one that is clearly worse. */
export function rollouts(specs: readonly RolloutSpec[] = []): Rollouts {
  return reloadableRollouts(specs).rollouts;
}

/** The middleware, and the way to give it another config's rollouts while the host holds it. */
export interface ReloadableRollouts {
  rollouts: Rollouts;
  /** Throws for wrong specs. Nothing changes until the function that it returns is called. */
  prepare(specs: readonly RolloutSpec[]): () => void;
}

export function reloadableRollouts(specs: readonly RolloutSpec[]): ReloadableRollouts {
  let configured = specs;
  const active = new Map<string, Rollout>();
  const bySide = { stable: new Map<string, Rollout>(), candidate: new Map<string, Rollout>() };
  const listeners = new Set<(status: RolloutStatus) => void>();
  const ownStore = memoryStore();
  let attachment: Attachment | undefined;
  let twins: Twins | undefined;
  let unveiled = new Set<string>();
  let timer: ReturnType<typeof setInterval> | undefined;

  const host: RolloutHost = {
    store: () => attachment?.store ?? ownStore,
    warn: (message) => attachment?.warn(message),
    stateChanged(status) {
      unveil();
      for (const listener of listeners) {
        try {
          listener(status);
        } catch (error) {
          host.warn(`A listener to the rollout ${status.name} threw: ${messageOf(error)}`);
        }
      }
    },
  };

  const refreshAll = () => Promise.all([...active.values()].map((rollout) => rollout.refresh()));

  function reindex(): void {
    for (const side of ['stable', 'candidate'] as const) {
      bySide[side] = new Map([...active.values()].map((each) => [sideKey(each.spec, side), each]));
    }
    clearInterval(timer);
    if (!attachment || active.size === 0) return;
    timer = setInterval(refreshAll, SYNC_MS);
    timer.unref?.();
  }

  function rolloutOf(tool: ListedTool, side: Side): Rollout | undefined {
    if (active.size === 0) return undefined;
    const index = bySide[side];
    return index.get(`tool:${tool.name}`) ?? index.get(`extension:${extensionKey(tool.extension)}`);
  }

  /** A promoted candidate's new tools have no stable name, so they are listed under their own. */
  function unveil(): void {
    const promoted = [...active.values()].filter(({ state }) => state === 'promoted');
    const names = new Set(promoted.flatMap(({ spec }) => twins?.unpaired(spec) ?? []));
    if (names.size === unveiled.size && [...names].every((name) => unveiled.has(name))) return;
    unveiled = names;
    attachment?.rulesChanged();
  }

  function named(name: string): Rollout {
    const rollout = active.get(name);
    if (rollout) return rollout;
    const known = [...active.keys()].join(', ') || 'none';
    throw new ToolyardError(
      'NOT_FOUND',
      `No rollout is named "${name}". The rollouts are: ${known}.`,
    );
  }

  async function decide(name: string, change: (record: RolloutRecord) => RolloutRecord) {
    const rollout = named(name);
    await rollout.sync((record) => ({ ...change(record), epoch: record.epoch + 1 }));
    return rollout.status();
  }

  function start(given: RolloutSpec): void {
    const spec = parseSpec(given);
    refuseRival(spec, bySide.stable.get(sideKey(spec, 'stable'))?.spec);
    const previous = active.get(spec.name);
    if (JSON.stringify(previous?.spec) === JSON.stringify(spec)) return;
    const rollout = new Rollout(spec, host);
    if (previous?.key === rollout.key) previous.spec = spec;
    else {
      active.set(spec.name, rollout);
      if (attachment) rollout.load();
      void previous?.refresh();
    }
    reindex();
    attachment?.rulesChanged();
  }

  async function end(name: string): Promise<void> {
    const rollout = active.get(name);
    if (!rollout) return;
    active.delete(name);
    reindex();
    attachment?.rulesChanged();
    await rollout.refresh().then(() => rollout.refresh());
  }

  function prepare(next: readonly RolloutSpec[]): () => void {
    const running = [...active.values()].map(({ spec }) => spec);
    const { ending, starting } = changeOfRollouts(running, configured, next);
    return () => {
      configured = next;
      for (const name of ending) void end(name);
      for (const spec of starting) start(spec);
    };
  }

  function run(call: ToolCall, next: Next): Promise<ToolResult> {
    // A task stays with the side that started it, and was counted there.
    const rollout = !call.resumed && rolloutOf(call.tool, 'stable');
    return rollout && twins ? routeCall(rollout, twins, call, next) : next();
  }

  for (const spec of specs) start(spec);

  const middleware = Object.assign(run, {
    start,
    end,
    status: () => [...active.values()].map((rollout) => rollout.status()),
    async sync() {
      await Promise.all([...active.values()].map((rollout) => rollout.sync()));
    },
    promote: (name: string) =>
      decide(name, ({ reason, ...rest }) => ({ ...rest, state: 'promoted' })),
    async rollBack(name: string, reason = 'it was rolled back by hand') {
      named(name).rollBackHere(reason);
      return decide(name, (record) => ({ ...record, state: 'rolled_back', reason }));
    },
    reset: (name: string) => decide(name, () => emptyRecord()),
    onChange(listener: (status: RolloutStatus) => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    hides: (tool: ListedTool) => !!rolloutOf(tool, 'candidate') && !unveiled.has(tool.name),
    attach(given: Attachment) {
      attachment = given;
      twins = new Twins(given);
      given.defer(given.manager.on('tools', unveil));
      for (const rollout of active.values()) rollout.load();
      reindex();
      given.defer(() => {
        clearInterval(timer);
        // The first may be one that began before the last calls were counted.
        return refreshAll().then(refreshAll);
      });
    },
  });
  return { rollouts: middleware, prepare };
}
