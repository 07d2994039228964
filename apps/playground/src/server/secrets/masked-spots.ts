import { isJsonObject } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';

/** Where a mask stands. */
export interface Spot {
  /** The members that lead to its text, without places in lists. */
  path: readonly string[];
  /** The last word before it, such as `--token`, in its text or else in the list's previous item. */
  lead: string;
}

/** Copies data, with each mask in its texts replaced by what `fill` gives. */
export function fillMasks(
  value: unknown,
  fill: (spot: Spot) => string,
  path: readonly string[] = [],
  previous: unknown = '',
): unknown {
  if (typeof value === 'string') {
    return value.split(MASK).reduce((text, part, index, parts) => {
      const before = `${index === 1 ? String(previous) : ''} ${parts[index - 1]}`.slice(-200);
      return text + fill({ path, lead: before.match(/[\w-]+/g)?.at(-1) ?? '' }) + part;
    });
  }
  if (Array.isArray(value)) {
    return value.map((item, index) => fillMasks(item, fill, path, value[index - 1]));
  }
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, fillMasks(item, fill, [...path, key])]),
  );
}

/** Each mask of `masked` in order, with what it hides of `original`. */
export function maskedSpots(original: unknown, masked: unknown): (Spot & { secret: string })[] {
  const secrets = hiddenIn(original, masked);
  const spots: (Spot & { secret: string })[] = [];
  fillMasks(masked, (spot) => {
    spots.push({ ...spot, secret: secrets[spots.length] ?? MASK });
    return MASK;
  });
  return spots;
}

/** The parts of `original` for which `masked` has masks, in order. */
export function hiddenIn(original: unknown, masked: unknown): string[] {
  if (typeof masked === 'object' && masked !== null) {
    const members = new Map(Object.entries(original ?? {}));
    return Object.entries(masked).flatMap(([key, item]) => hiddenIn(members.get(key), item));
  }
  if (typeof masked !== 'string') return [];
  const text = String(original);
  const [first = '', ...rest] = masked.split(MASK);
  let from = first.length;
  return rest.map((after, index) => {
    const isLast = index === rest.length - 1;
    const end = isLast ? text.length - after.length : text.indexOf(after, from + 1);
    const hidden = text.slice(from, end);
    from = end + after.length;
    return hidden;
  });
}
