import { ToolyardError } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import type { Toolyard } from '../toolyard.js';
import { ManagerSlot } from './manager-slot.js';

/** A hot reload may run this module anew too, so the slots are kept on the global object. */
const SLOTS: unique symbol = Symbol.for('toolyard.shared.1');

/**
 * Gives a function that resolves with the process's one manager of this name, and starts it if there is
 * none or it has been closed. Call this at the top of a module. When a hot reload runs that module again,
 * the manager takes over the new config, parts and in-process tools, and unchanged servers keep running.
 */
export function sharedToolyard(
  name: string,
  options: ToolyardOptions = {},
): () => Promise<Toolyard> {
  if (typeof name !== 'string' || name === '') {
    const message = "sharedToolyard takes a name first, as in sharedToolyard('app', options).";
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  const global: typeof globalThis & { [SLOTS]?: Map<string, ManagerSlot> } = globalThis;
  global[SLOTS] ??= new Map();
  const slot = global[SLOTS].get(name) ?? new ManagerSlot();
  global[SLOTS].set(name, slot);
  slot.offer(options);
  return () => slot.get();
}
