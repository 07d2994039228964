import { isJsonObject } from '@toolyard/core';

/** Where a value stands in an entry or a section. */
interface Place {
  /** The names of members, and the positions in lists. */
  path: readonly (string | number)[];
  /** The item before it in its list, if that is a flag such as `--token`. */
  flag?: string;
}

/** A text, number or switch in JSON data. */
export interface PlacedValue extends Place {
  value: unknown;
}

/** Every text, number and switch of JSON data, in order. */
export function valuesOf(data: unknown, place: Place = { path: [] }): PlacedValue[] {
  if (Array.isArray(data)) {
    return data.flatMap((item, index) => {
      const flag = /^--?[\w-]+$/.exec(String(data[index - 1]))?.[0];
      return valuesOf(item, { path: [...place.path, index], flag });
    });
  }
  if (!isJsonObject(data)) return [{ ...place, value: data }];
  return Object.entries(data).flatMap(([key, item]) =>
    valuesOf(item, { path: [...place.path, key] }),
  );
}

/** What JSON data has at a path. */
export function valueAt(data: unknown, path: Place['path']): unknown {
  return path.reduce((holder, key) => Object(holder)[key], data);
}

/** A copy of JSON data with other values in some of its places. */
export function withValues<Data>(data: Data, values: readonly PlacedValue[]): Data {
  const copy = structuredClone(data);
  for (const { path, value } of values) {
    Reflect.set(Object(valueAt(copy, path.slice(0, -1))), path.at(-1) ?? '', value);
  }
  return copy;
}

/** The values that a masked copy of the data does not show as they are. */
export function maskedValues(data: unknown, masked: unknown): PlacedValue[] {
  return valuesOf(data).filter(({ path, value }) => valueAt(masked, path) !== value);
}
