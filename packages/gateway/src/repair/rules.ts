import { isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber, exactNumber, stringifyJson } from '@toolyard/core/json';
import type { Note } from './repair-log.js';

/**
 * Gives `holder[key]`, which is not null, as MCP types it, or `undefined` to leave it out. A value that
 * needs no repair comes back as the same value, so that a sound message is never copied.
 */
export type Rule = (value: unknown, note: Note, holder: object, key: string | number) => unknown;

export type Repair = (object: JsonObject, note: Note) => JsonObject;

/** Repairs the members that have a rule. Null means absent, and unknown members are left alone. */
export function members(rules: Readonly<Record<string, Rule>>): Repair {
  const ruleOf = new Map(Object.entries(rules));
  return (object, note) => {
    let copy: JsonObject | undefined;
    for (const key in object) {
      const value = object[key];
      const rule = ruleOf.get(key);
      if (!rule || value === undefined) continue;
      const kept = value === null ? undefined : rule(value, note, object, key);
      if (kept === value) continue;
      copy ??= changed(object, {});
      if (kept !== undefined) copy[key] = kept;
      else delete copy[key];
      if (value === null || (typeof kept === 'object' && typeof value === 'object')) continue;
      note(`"${key}" was malformed, and is ${kept === undefined ? 'left out' : 'converted'}`);
    }
    return copy ?? object;
  };
}

/** A copy whose numbers keep their digits. A change to `undefined` removes the member. */
export function changed(object: JsonObject, changes: JsonObject): JsonObject {
  const copy = { ...object, ...changes };
  for (const key in copy) {
    if (copy[key] === undefined) delete copy[key];
    else if (typeof copy[key] === 'number') copyExactNumber(object, key, copy);
  }
  return copy;
}

/** Any member as text, with its digits. */
export function textAt(holder: object, key: string | number): string {
  const value: unknown = Reflect.get(holder, key);
  return typeof value === 'string' ? value : (exactNumber(holder, key) ?? stringifyJson(value));
}

export function only(test: (value: unknown) => boolean): Rule {
  return (value) => (test(value) ? value : undefined);
}

export function oneOf(...allowed: unknown[]): Rule {
  return only((value) => allowed.includes(value));
}

export function objectOf(repair: Repair): Rule {
  return (value, note) => (isJsonObject(value) ? repair(value, note) : undefined);
}

/** A single item counts as a list of one. */
export function listOf(rule: Rule) {
  return (value: unknown, note: Note): unknown[] => {
    const given: unknown[] = Array.isArray(value) ? value : [value];
    let copy: unknown[] | undefined;
    for (let index = 0; index < given.length; index++) {
      const item = given[index];
      const kept = item == null ? undefined : rule(item, note, given, index);
      if (kept === undefined || kept !== item) copy ??= given.slice(0, index);
      if (kept !== undefined) copy?.push(kept);
      else if (item != null) note('a malformed item of a list is left out');
    }
    return copy ?? given;
  };
}

export const anyObject = only(isJsonObject);

export const string = only((value) => typeof value === 'string');

/** For what people or models read, which is kept whatever its type. */
export const prose: Rule = (_value, _note, holder, key) => textAt(holder, key);

export const flag: Rule = (value) =>
  typeof value === 'string' ? !/^(false|0|)$/i.test(value) : Boolean(value);

export const integer: Rule = (value) => {
  if (typeof value === 'string' && /^\d{1,15}$/.test(value)) return Number(value);
  return Number.isInteger(value) ? value : undefined;
};
