import { isJsonObject, type JsonObject, messageOf, type ProcessExit } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import type Docker from 'dockerode';
import { isGone } from './engine.js';
import { REPORT_MS } from './grace-periods.js';
import { jsonLines } from './json-lines.js';

/** Docker's name for an event, and Podman's. Podman 4 and later also say `die`. */
const DIED: readonly unknown[] = ['die', 'died'];
const REMOVED: readonly unknown[] = ['destroy', 'remove'];

/** How a container ended. */
export interface Fate {
  /** Resolves once it is removed, or the engine is lost, or `abandon` is called. */
  gone: Promise<ProcessExit>;
  /** Says that its output has ended. If no event follows, the engine is asked whether it is gone. */
  expectEnd(): Promise<void>;
  abandon(): void;
}

interface FateListener {
  onOom(): void;
  /** The events have ended before the container did. */
  onLost(reason: string): void;
}

/** Follows a container by the engine's events, for one that removes itself cannot be inspected. */
export async function followContainer(
  docker: Docker,
  name: string,
  { onOom, onLost }: FateListener,
): Promise<Fate> {
  const following = new AbortController();
  // `since` replays what happens between the engine's answer and its subscribing. There is no filter
  // by event, since engines differ in the names that it takes.
  const events = await docker.getEvents({
    since: 1,
    filters: { type: ['container'], container: [name] },
    abortSignal: following.signal,
  });
  let code: number | null = null;
  let sawOom = false;
  const follow = async () => {
    for await (const event of jsonLines(events)) {
      // Podman has answered 200 by the time it finds that it cannot read its events.
      if (typeof event.message === 'string') throw new Error(event.message);
      if (REMOVED.includes(event.Action)) return;
      const { exitCode, containerExitCode, oomKilled } = attributesOf(event);
      const said = exitCode ?? containerExitCode;
      // Some versions of Podman leave out a code of 0.
      if (DIED.includes(event.Action)) code = Number(said ?? 0);
      if ((event.Action === 'oom' || oomKilled === 'true') && !sawOom) {
        sawOom = true;
        onOom();
      }
    }
    throw new Error('the engine ended their stream');
  };
  const gone = follow()
    .catch((error) => following.signal.aborted || onLost(messageOf(error)))
    .then(() => {
      following.abort();
      return { ...exitOf(code), ...(sawOom && code !== 0 && { outOfMemory: true }) };
    });
  const isRemoved = () =>
    docker
      .getContainer(name)
      .inspect()
      .then(() => false, isGone);
  return {
    gone,
    // Podman reads its events back from a log, which may drop some.
    async expectEnd() {
      while (!(await settlesWithin(REPORT_MS, gone))) {
        if ((await isRemoved()) && !(await settlesWithin(REPORT_MS, gone))) following.abort();
      }
    },
    abandon: () => following.abort(),
  };
}

function attributesOf({ Actor }: JsonObject): JsonObject {
  return isJsonObject(Actor) && isJsonObject(Actor.Attributes) ? Actor.Attributes : {};
}

/** The engine reports death by a signal as 128 plus its number. */
export function exitOf(code: number | null): ProcessExit {
  const signal = code === 137 ? 'SIGKILL' : code === 143 ? 'SIGTERM' : null;
  return { code: signal ? null : code, signal };
}
