import type { Context, Script } from 'node:vm';
import { isJsonObject, ToolyardError } from '@toolyard/core';

/** Work that got less than half of its time from a busy or suspended machine has one longer try. */
const FAIR_SHARE = 0.5;
const SECOND_TRY = 2;

/** It holds nothing between runs, and making one takes a millisecond and much memory. */
let runner: { script: Script; context: Context } | undefined;

/** Runs synchronous work, and stops it with `TIMEOUT` after `ms`. Only Node can stop running code. */
export function within<Result>(ms: number, work: () => Result): Result {
  const vm = globalThis.process?.getBuiltinModule?.('node:vm');
  if (!vm) return work();
  runner ??= { script: new vm.Script('work()'), context: vm.createContext({}) };
  const { script, context } = runner;
  for (let timeout = ms; ; timeout *= SECOND_TRY) {
    const before = process.cpuUsage();
    context.work = work;
    try {
      return script.runInContext(context, { timeout });
    } catch (cause) {
      if (!isJsonObject(cause) || cause.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      const { user, system } = process.cpuUsage(before);
      if (timeout === ms && (user + system) / 1000 < ms * FAIR_SHARE) continue;
      throw new ToolyardError(
        'TIMEOUT',
        `Checking against the schema took over ${ms / 1000} s. Simplify its patterns or references.`,
        { cause },
      );
    } finally {
      context.work = undefined;
    }
  }
}
