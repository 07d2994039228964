import { createContext, use, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import type { Api } from '../../server/api/api.js';
import type { Failure } from '../../server/protocol.js';
import type { Link, PageState, ResultOf } from './link.js';

export const LinkContext = createContext<Link | undefined>(undefined);

export function useLink(): Link {
  const link = use(LinkContext);
  if (!link) throw new Error('This component needs a LinkContext around it.');
  return link;
}

/** One member of the live state. */
export function useLive<Name extends keyof PageState>(name: Name): PageState[Name] {
  const link = useLink();
  return useSyncExternalStore(link.subscribe, () => link.state[name]);
}

/** How some work stands. With neither a value nor a failure, it has not ended yet. */
export interface Outcome<Value> {
  value?: Value;
  failure?: Failure;
}

/** Asks the server, and again when `params` or `version` change. The last answer stays meanwhile. */
export function useQuery<Name extends keyof Api>(
  method: Name,
  params: Parameters<typeof Link.prototype.request<Name>>[1] | undefined,
  version?: unknown,
): Outcome<ResultOf<Name>> {
  const link = useLink();
  const [outcome, setOutcome] = useState<Outcome<ResultOf<Name>>>({});
  const key = JSON.stringify([params, version]);
  useEffect(() => {
    const [given] = JSON.parse(key);
    if (given === null) return setOutcome({});
    const controller = new AbortController();
    const settle = (next: Outcome<ResultOf<Name>>) => controller.signal.aborted || setOutcome(next);
    link.request(method, given, { signal: controller.signal }).then(
      (value) => settle({ value }),
      (failure) => settle({ failure }),
    );
    return () => controller.abort();
  }, [link, method, key]);
  return outcome;
}

interface TaskState<Value> extends Outcome<Value> {
  busy: boolean;
  /** How long it took. */
  ms?: number;
}

/** Work that the user starts and may cancel. Starting it again cancels the earlier run. */
export interface Task<Value> extends TaskState<Value> {
  run(work: (signal: AbortSignal) => Promise<Value>): Promise<void>;
  cancel(): void;
}

/** Tasks by key, each of which runs on whatever the others do. */
export interface Tasks<Value> {
  of(key: string): Task<Value>;
  /** The keys of those that are busy. */
  running: string[];
}

const MOST_ENDED_TASKS = 50;

/** Of the tasks that have ended, the latest are kept. */
export function useTasks<Value>(): Tasks<Value> {
  const [states, setStates] = useState<ReadonlyMap<string, TaskState<Value>>>(new Map());
  const controllers = useRef(new Map<string, AbortController>()).current;

  const set = (key: string, state: TaskState<Value>) =>
    setStates((old) => {
      const others = [...old].filter(([each]) => each !== key);
      const ended = others.filter(([, { busy }]) => !busy).slice(1 - MOST_ENDED_TASKS);
      return new Map([...ended, ...others.filter(([, { busy }]) => busy), [key, state]]);
    });

  async function run(key: string, work: (signal: AbortSignal) => Promise<Value>): Promise<void> {
    controllers.get(key)?.abort();
    const controller = new AbortController();
    controllers.set(key, controller);
    const started = performance.now();
    set(key, { busy: true });
    const outcome = await work(controller.signal).then(
      (value) => ({ value }),
      (failure: Failure) => ({ failure }),
    );
    if (controllers.get(key) !== controller) return;
    controllers.delete(key);
    set(key, { ...outcome, busy: false, ms: performance.now() - started });
  }

  return {
    of: (key) => ({
      busy: false,
      ...states.get(key),
      run: (work) => run(key, work),
      cancel: () => controllers.get(key)?.abort(),
    }),
    running: [...states].filter(([, { busy }]) => busy).map(([key]) => key),
  };
}

export function useTask<Value>(): Task<Value> {
  return useTasks<Value>().of('');
}
