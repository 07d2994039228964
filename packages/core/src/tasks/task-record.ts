import type { JsonObject } from '../contract/index.js';
import { ToolyardError } from '../toolyard-error.js';

/** What the store has of a task: enough to take its call through the guards and middleware again. */
export interface TaskRecord {
  version: 1;
  tool: string;
  /** With known secrets masked. They are never sent again. */
  args: JsonObject;
  fields?: readonly string[] | undefined;
  createdAt: number;
  /** The tool that has the task, after any redirect, and the extension's id for it. */
  remote?: { tool: string; id: string };
}

/** The same for a task that never was, one that is gone, and another caller's. */
export function noSuchTask(): ToolyardError {
  return new ToolyardError(
    'NOT_FOUND',
    'There is no such task, or it has expired. Start it again.',
  );
}
