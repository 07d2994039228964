import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';

/** The members that hold further objects of the protocol's, under the one that holds them. */
const NESTED = new Map<string, readonly string[]>([
  ['', ['params', 'error']],
  ['params', ['context', 'inputResponses', 'notifications']],
  ['context', ['arguments']],
]);
const OWN_META = /^(progressToken$|io\.modelcontextprotocol\/)/;

/**
 * A client's message without the optional members that are null, which many serialisers write for
 * what is not set. It is the same object if it has none. A tool's arguments are data, and stay.
 */
export function withoutAbsentMembers<Message>(message: Message): Message | JsonObject {
  return isJsonObject(message) ? cleaned(message, '', message.method) : message;
}

function cleaned(object: JsonObject, name: string, method: unknown): JsonObject {
  let copy: JsonObject | undefined;
  for (const key in object) {
    const value = object[key];
    if (typeof value !== 'object') continue;
    let kept: unknown = value;
    if (value === null) kept = mayBeAbsent(object, name, key) ? undefined : null;
    // PHP writes an empty object as `[]`.
    else if (!isJsonObject(value)) kept = isEmptyObject(name, key, value) ? {} : value;
    else if (holdsMembers(name, key, method)) kept = cleaned(value, key, method);
    if (kept === value) continue;
    copy ??= keepExactNumbers(object, { ...object });
    if (kept === undefined) delete copy[key];
    else copy[key] = kept;
  }
  return copy ?? object;
}

function mayBeAbsent({ method, error }: JsonObject, name: string, key: string): boolean {
  if (name === '_meta') return OWN_META.test(key);
  if (name !== '') return true;
  // A request whose id is null has to be refused, and a response needs one of its two members.
  if (key === 'id') return typeof method !== 'string' || method.startsWith('notifications/');
  return key !== 'result' || method != null || error != null;
}

function isEmptyObject(name: string, key: string, value: unknown): boolean {
  const isObject =
    name === '' || (name === 'params' && /^(arguments|capabilities|_meta)$/.test(key));
  return isObject && key !== 'id' && Array.isArray(value) && value.length === 0;
}

function holdsMembers(name: string, key: string, method: unknown): boolean {
  if (name === 'params' && key === 'arguments') return method === 'prompts/get';
  return (name === 'params' && key === '_meta') || NESTED.get(name)?.includes(key) === true;
}
