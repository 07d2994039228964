import { isJsonObject, type ProcessExit } from '@toolyard/core';
import type Docker from 'dockerode';
import { jsonLines } from './json-lines.js';

/** How a container ended. */
export interface Fate {
  /** Resolves once it is removed, or the engine is lost, or `abandon` is called. */
  gone: Promise<ProcessExit>;
  abandon(): void;
}

/** Follows a container by the engine's events, for one that removes itself cannot be inspected. */
export async function followContainer(
  docker: Docker,
  name: string,
  onOom: () => void,
): Promise<Fate> {
  const following = new AbortController();
  // `since` replays what happens between the engine's answer and its subscribing.
  const events = await docker.getEvents({
    since: 1,
    filters: { type: ['container'], container: [name], event: ['oom', 'die', 'destroy'] },
    abortSignal: following.signal,
  });
  let code: number | null = null;
  let sawOom = false;
  const follow = async () => {
    for await (const { Action, Actor } of jsonLines(events)) {
      if (Action === 'destroy') return;
      if (Action === 'die' && isJsonObject(Actor) && isJsonObject(Actor.Attributes)) {
        code = Number(Actor.Attributes.exitCode);
      }
      if (Action === 'oom' && !sawOom) {
        sawOom = true;
        onOom();
      }
    }
  };
  const gone = Promise.allSettled([follow()]).then(() => {
    following.abort();
    return { ...exitOf(code), ...(sawOom && code !== 0 && { outOfMemory: true }) };
  });
  return { gone, abandon: () => following.abort() };
}

/** The engine reports death by a signal as 128 plus its number. */
export function exitOf(code: number | null): ProcessExit {
  const signal = code === 137 ? 'SIGKILL' : code === 143 ? 'SIGTERM' : null;
  return { code: signal ? null : code, signal };
}
