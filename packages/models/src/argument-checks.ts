import { type JsonObject, type ListedTool, messageOf, ToolyardError } from '@toolyard/core';
import { type ArgumentCheck, compileArgumentCheck } from '@toolyard/sdk/schema';
import type { SchemaLoss } from './schema/convert-schema.js';

/** Judges arguments by their tool's own schema, which is compiled at the tool's first call. */
export class ArgumentChecks {
  readonly #checks = new WeakMap<ListedTool, Promise<ArgumentCheck>>();
  readonly #onLoss: ((loss: SchemaLoss) => void) | undefined;

  constructor(onLoss: ((loss: SchemaLoss) => void) | undefined) {
    this.#onLoss = onLoss;
  }

  /** Rejects with `INVALID_ARGUMENTS` if the arguments do not fit. */
  async check(tool: ListedTool, args: JsonObject): Promise<void> {
    const compiled = this.#checks.get(tool) ?? this.#compile(tool);
    this.#checks.set(tool, compiled);
    const problems = (await compiled)(args);
    if (problems.length === 0) return;
    const list = problems.map((problem) => problem.message).join('; ');
    throw new ToolyardError('INVALID_ARGUMENTS', `${tool.name} was not called: ${list}.`);
  }

  #compile(tool: ListedTool): Promise<ArgumentCheck> {
    const report = (cause: unknown) =>
      this.#onLoss?.({
        tool: tool.name,
        path: '',
        keyword: '$schema',
        message: `calls go unchecked: ${messageOf(cause)}`,
      });
    return compileArgumentCheck(tool.inputSchema, report).catch((error: unknown) => {
      // Ajv failed to load, which says nothing of the schema.
      this.#checks.delete(tool);
      throw error;
    });
  }
}
