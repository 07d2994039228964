import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';

const LIMIT_MS = 1000;

/**
 * Keeps an extension's schema from freezing the host. If the schema has patterns or references that
 * could make `check` very slow, the function given back stops it after 1 s and throws `TIMEOUT`.
 * Otherwise, and in a browser, it is `check` itself, since being able to stop costs time too.
 */
export function timeBounded<Value, Verdict>(
  schema: JsonObject,
  check: (value: Value) => Verdict,
): (value: Value) => Verdict {
  const vm = mayBeSlow(schema) ? globalThis.process?.getBuiltinModule?.('node:vm') : undefined;
  if (!vm) return check;
  const script = new vm.Script('work()');
  const context = vm.createContext({});
  return (value) => {
    context.work = () => check(value);
    try {
      return script.runInContext(context, { timeout: LIMIT_MS });
    } catch (cause) {
      if (!isJsonObject(cause) || cause.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      throw new ToolyardError(
        'TIMEOUT',
        'Checking against the schema took over 1 s. Simplify its patterns or references.',
        { cause },
      );
    } finally {
      context.work = undefined;
    }
  };
}

function mayBeSlow(schema: JsonObject): boolean {
  let references = 0;
  const patterns: string[] = [];
  JSON.stringify(schema, (key, value: unknown) => {
    if (/^\$(ref|dynamicRef|recursiveRef)$/.test(key)) references++;
    if (key === 'pattern' && typeof value === 'string') patterns.push(value);
    if (key === 'patternProperties' && isJsonObject(value)) patterns.push(...Object.keys(value));
    return value;
  });
  return references > 1 || patterns.some(backtracks);
}

/** A repeated group, or three repeats in all, can make a match take very long to fail. */
function backtracks(pattern: string): boolean {
  return /\)[*+{]/.test(pattern) || pattern.split(/[*+?{]/).length > 3;
}
