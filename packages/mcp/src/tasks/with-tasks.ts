import { isJsonObject, type JsonObject } from '@toolyard/core';
import { TASKS_EXTENSION } from '../protocol/revisions.js';

/** A request's capabilities, with the declaration that its client can follow a task. */
export function withTasks(capabilities: unknown): JsonObject {
  const declared = isJsonObject(capabilities) ? capabilities : {};
  const others = isJsonObject(declared.extensions) ? declared.extensions : {};
  return { ...declared, extensions: { ...others, [TASKS_EXTENSION]: {} } };
}
