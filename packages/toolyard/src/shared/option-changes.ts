import type { Handlers } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import { filesOf } from '../wiring/config-source.js';

// They are named, since a class's methods are not among the keys of its instance.
const CALLBACKS = ['ask', 'credentials', 'onUnheardWarning'] as const;
const HANDLERS = ['elicitation', 'sampling', 'roots', 'elicitationComplete', 'watchRoots'] as const;

/** Whether the options differ in something that a manager reads only when it is made. */
export function needsNewManager(before: ToolyardOptions, now: ToolyardOptions): boolean {
  return settingsOf(before) !== settingsOf(now);
}

/** The options, with callbacks that lead to those of whatever options are in use by then. */
export function withLatestCallbacks(
  options: ToolyardOptions,
  latest: () => ToolyardOptions,
): ToolyardOptions {
  const handlers: Handlers | undefined = options.handlers && {
    ...forwarding(options.handlers, HANDLERS, () => latest().handlers ?? {}),
    capabilities: options.handlers.capabilities,
  };
  return { ...forwarding(options, CALLBACKS, latest), handlers };
}

function forwarding<Holder extends object>(
  holder: Holder,
  keys: readonly (keyof Holder)[],
  latest: () => Partial<Holder>,
): Holder {
  const copy = { ...holder };
  for (const key of keys) {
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
  const callbacks = [
    ...CALLBACKS.map((key) => options[key]),
    ...HANDLERS.map((key) => handlers?.[key]),
  ];
  return JSON.stringify([
    [filesOf(options), workingDirectory, environment, restart, listWaitMs, lazy, watch],
    [store, secrets, callerSecrets, oauth, ...callbacks].map(Boolean),
    [Object.keys(services ?? {}), handlers?.capabilities],
  ]);
}
