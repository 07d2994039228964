import {
  type Attachment,
  type JsonObject,
  type ListedTool,
  type Middleware,
  messageOf,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { type ArgumentCheck, compileArgumentCheck } from '@toolyard/sdk/schema';
import { CheckPacer } from './check-pacer.js';

/**
 * Refuses arguments that break the tool's input schema, with `INVALID_ARGUMENTS`, and never changes
 * them. A tool whose schema cannot be used goes unchecked, with one warning.
 */
export function validation(): Middleware {
  const checks = new WeakMap<JsonObject, ArgumentCheck>();
  const compiling = new WeakMap<JsonObject, Promise<unknown>>();
  const pacer = new CheckPacer();
  let attachment: Attachment | undefined;

  function compile({ name, extension, inputSchema }: ListedTool): Promise<unknown> {
    const warn = (cause: unknown) =>
      attachment?.warn(
        `The arguments of ${name} go unchecked until its input schema is fixed. ${messageOf(cause)}`,
        extension,
      );
    const compiled =
      compiling.get(inputSchema) ??
      compileArgumentCheck(inputSchema, warn)
        .then((check) => checks.set(inputSchema, check))
        .finally(() => compiling.delete(inputSchema));
    compiling.set(inputSchema, compiled);
    return compiled;
  }

  function run(call: ToolCall, next: Next): Promise<ToolResult> {
    if (call.resumed) return next();
    const tool = call.shown ?? call.tool;
    const check = checks.get(tool.inputSchema);
    if (!check) return compile(tool).then(() => run(call, next));
    if (pacer.pauseFor(call)) return runAfterPauses(call, next);
    const began = performance.now();
    const problems = check(call.args);
    pacer.checked(call, performance.now() - began);
    if (problems.length === 0) return next();
    const list = problems.map((problem) => problem.message).join('; ');
    return Promise.reject(
      new ToolyardError('INVALID_ARGUMENTS', `Invalid arguments for ${tool.name}: ${list}.`, {
        extension: call.tool.extension,
        details: { problems },
      }),
    );
  }

  async function runAfterPauses(call: ToolCall, next: Next): Promise<ToolResult> {
    for (let pause = pacer.pauseFor(call); pause; pause = pacer.pauseFor(call)) {
      await pause;
      call.signal.throwIfAborted();
    }
    return run(call, next);
  }

  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
    },
  });
}
