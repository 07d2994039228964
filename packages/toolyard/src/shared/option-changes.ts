import type { ToolyardOptions } from '../options.js';
import { filesOf } from '../wiring/config-source.js';

/** Whether the options differ in something that a manager reads only when it is made. */
export function needsNewManager(before: ToolyardOptions, now: ToolyardOptions): boolean {
  return settingsOf(before) !== settingsOf(now);
}

/** The options, with callbacks that lead to those of whatever options are in use by then. */
export function withLatestCallbacks(
  options: ToolyardOptions,
  latest: () => ToolyardOptions,
): ToolyardOptions {
  const handlers = options.handlers && forwarding(options.handlers, () => latest().handlers ?? {});
  return { ...forwarding(options, latest), handlers };
}

function forwarding<Holder extends object>(holder: Holder, latest: () => Partial<Holder>): Holder {
  // A copy of a class's instance would lack its methods.
  if (Object.getPrototypeOf(holder) !== Object.prototype) return holder;
  const copy = { ...holder };
  for (const key in holder) {
    const first = holder[key];
    if (typeof first !== 'function') continue;
    const forward = (...args: unknown[]): unknown => {
      const now = latest()[key];
      return Reflect.apply(typeof now === 'function' ? now : first, latest(), args);
    };
    Reflect.set(copy, key, forward);
  }
  return copy;
}

/** Of a callback or a store, only its presence counts: each run of a module makes another. */
function settingsOf(options: ToolyardOptions): string {
  const { workingDirectory, environment, restart, listWaitMs, lazy, watch, handlers } = options;
  const { store, secrets, callerSecrets, oauth, services } = options;
  const { ask, credentials, onUnheardWarning } = options;
  const given = [store, secrets, callerSecrets, oauth, ask, credentials, onUnheardWarning];
  return JSON.stringify([
    [filesOf(options), workingDirectory, environment, restart, listWaitMs, lazy, watch],
    given.map((option) => option !== undefined),
    [Object.keys(services ?? {}), Object.keys(handlers ?? {}), handlers?.capabilities],
  ]);
}
