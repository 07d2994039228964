import { digitsOf, writeJson } from './exact-json.js';

/** What becomes of a value that JSON cannot hold, such as `a function`, at a path. */
type Unfit = (what: string, path: string) => unknown;

/**
 * JSON for a value that leaves the script. A set is written as a list and a map as an object, where
 * `JSON.stringify` would write `{}`. `swap` may give another value for each object.
 */
export function plainJson(root: unknown, unfit: Unfit, swap?: (value: object) => unknown): string {
  /** The objects that are being written, the outermost first. */
  const open: { given: object; shown: unknown; key: string }[] = [];
  const pathTo = (key: string) =>
    [...open.map((one) => one.key), key].filter((part) => part !== '').join('.');

  return writeJson(root, function (key, given) {
    const isObject = typeof given === 'object' && given !== null;
    if (!isObject && typeof given !== 'function' && !isUnwritable(this, key, given)) return given;
    while (open.length > 0 && open.at(-1)?.shown !== this) open.pop();
    if (!isObject) return unfit(typeof given === 'number' ? `${given}` : 'a function', pathTo(key));
    if (given instanceof Promise) return unfit('a promise that was not awaited', pathTo(key));
    if (open.some((one) => one.given === given)) return unfit('a circular reference', pathTo(key));
    const shown = swap?.(given) ?? plain(given);
    open.push({ given, shown, key });
    return shown;
  });
}

function isUnwritable(holder: object, key: string, value: unknown): boolean {
  return typeof value === 'number' && !Number.isFinite(value) && !digitsOf(holder, key, value);
}

function plain(value: object): unknown {
  if (Array.isArray(value)) return value;
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof RegExp) return `${value}`;
  if (value instanceof Map) {
    const hasPlainKeys = [...value.keys()].every((key) => typeof key !== 'object');
    return hasPlainKeys ? Object.fromEntries(value) : [...value];
  }
  return Symbol.iterator in value ? [...(value as Iterable<unknown>)] : value;
}
