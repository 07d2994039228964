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

/** Work that the user starts and may cancel. Starting it again cancels the earlier run. */
export function useTask<Value>() {
  const [state, setState] = useState<Outcome<Value> & { busy?: boolean; ms?: number }>({});
  const current = useRef<AbortController>(undefined);
  async function run(work: (signal: AbortSignal) => Promise<Value>): Promise<void> {
    current.current?.abort();
    const controller = new AbortController();
    current.current = controller;
    const started = performance.now();
    setState({ busy: true });
    const outcome = await work(controller.signal).then(
      (value) => ({ value }),
      (failure: Failure) => ({ failure }),
    );
    if (current.current === controller) setState({ ...outcome, ms: performance.now() - started });
  }
  const { value, failure, ms, busy = false } = state;
  return { value, failure, ms, busy, run, cancel: () => current.current?.abort() };
}
