import { type ErrorCode, isJsonObject, messageOf, ToolyardError } from '@toolyard/core';

const SHOWN_CHARACTERS = 200;

/** Fails the case with this message unless the condition holds. */
export function check(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Fails the case unless the two values are the same JSON, in any order of members. */
export function checkEqual(actual: unknown, expected: unknown, what: string): void {
  const [found, wanted] = [canonical(actual), canonical(expected)];
  check(found === wanted, `${what} should be ${shorten(wanted)}, but is ${shorten(found)}.`);
}

/** Fails the case unless the outcome of a call is a `ToolyardError` with this code. */
export function checkCode(outcome: unknown, code: ErrorCode, what: string): void {
  if (outcome instanceof ToolyardError && outcome.code === code) return;
  const found =
    outcome instanceof Error
      ? `rejected with ${outcome instanceof ToolyardError ? outcome.code : outcome.name}: ${messageOf(outcome)}`
      : `resolved with ${shorten(canonical(outcome))}`;
  throw new Error(`${what} should reject with ${code}, but ${found}`);
}

/** The result or the error, as a promise that may be awaited late without being unhandled. */
export function outcomeOf(promise: Promise<unknown>): Promise<unknown> {
  return promise.catch((error: unknown) => error);
}

function canonical(value: unknown): string {
  const sorted = (_key: string, member: unknown) =>
    isJsonObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member;
  return JSON.stringify(value, sorted) ?? 'undefined';
}

function shorten(text: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text;
  return `${text.slice(0, SHOWN_CHARACTERS)}… (${text.length} characters)`;
}
