import type { JsonObject } from '@toolyard/core';
import { exactNumber, isJsonObject, parseJson, stringifyJson } from '@toolyard/core/json';

/** The messages of a line: one, those of a batch, or none if it is not JSON. */
export function messagesIn(line: Buffer): { messages: JsonObject[]; isBatch: boolean } {
  try {
    const text = line.toString().replace(/^\uFEFF/, '');
    let value: unknown = JSON.parse(text);
    // Digits cost time, and a plain result is passed on as it came.
    if (!isJsonObject(value) || !isPlainResult(value)) value = parseJson(text);
    return { messages: [value].flat().filter(isJsonObject), isBatch: Array.isArray(value) };
  } catch {
    return { messages: [], isBatch: false }; // The gateway says what is wrong with it.
  }
}

export function lineOf(message: JsonObject | JsonObject[]): Buffer {
  return Buffer.from(`${stringifyJson(message)}\n`);
}

export function notification(method: string, params?: JsonObject): JsonObject {
  return { jsonrpc: '2.0', method, params };
}

/** An id as it was written, since two large ones may round to the same number. */
export function keyOf(holder: JsonObject, member = 'id'): string {
  const id = holder[member];
  return (
    (Number.isSafeInteger(id) ? undefined : exactNumber(holder, member)) ?? `${JSON.stringify(id)}`
  );
}

export function isRequest({ id, method }: JsonObject): boolean {
  return typeof method === 'string' && (typeof id === 'string' || typeof id === 'number');
}

export function paramsOf({ params }: JsonObject): JsonObject {
  return isJsonObject(params) ? params : {};
}

function isPlainResult({ id, result }: JsonObject): boolean {
  // An answer to a question may be given another id, and is then written anew.
  const isAnswer = isJsonObject(result) && ('action' in result || 'role' in result);
  return result !== undefined && !isAnswer && (typeof id === 'string' || Number.isSafeInteger(id));
}
