import { copyDigits } from '../json/exact-number.js';
import { isPlainObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';

/** What is shown in place of a secret. */
export const MASK = '***';
const DEEPEST = 64;

/** Masks one text. `wordsToo` is false for the name of a member. */
export type MaskText = (text: string, wordsToo: boolean) => string;

/** A copy of JSON-like data with each text masked. What is circular or too deep is masked whole. */
export function maskedCopy(value: unknown, mask: MaskText, ancestors: unknown[] = []): unknown {
  if (typeof value === 'string') return mask(value, true);
  if (typeof value !== 'object' || value === null) return value;
  if (ancestors.length > DEEPEST || ancestors.includes(value)) return MASK;
  if (value instanceof Error) return mask(`${value.name}: ${value.message}`, true);
  const path = [...ancestors, value];
  const copy = (item: unknown): unknown => maskedCopy(item, mask, path);
  if (Array.isArray(value)) return copyDigits(value, value.map(copy));
  if (!isPlainObject(value)) return value;
  const members = Object.entries(value).map(([key, item]) => [mask(key, false), copy(item)]);
  return copyDigits(value, Object.fromEntries(members));
}

/** Masks an error and its causes in place. */
export function maskError(thrown: unknown, mask: MaskText): void {
  let link = thrown;
  for (let depth = 0; link instanceof Error && depth < DEEPEST; depth++) {
    for (const member of new Set(['message', 'stack', 'cause', ...Object.keys(link)])) {
      const value: unknown = Reflect.get(link, member);
      if (value === undefined || (member === 'code' && link instanceof ToolyardError)) continue;
      if (member === 'extension' || (member === 'cause' && value instanceof Error)) continue;
      const masked = maskedCopy(value, mask, [link]);
      if (masked !== value)
        Reflect.defineProperty(link, member, { value: masked, writable: true, configurable: true });
    }
    link = link.cause;
  }
}
