import {
  type Attachment,
  isJsonObject,
  type JsonObject,
  type ListedTool,
  type Middleware,
  messageOf,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { compileSchema, type SchemaCheck } from './compile-schema.js';
import { mentionsDefault, withDefaults } from './with-defaults.js';

/**
 * Refuses arguments that break the tool's input schema, with `INVALID_ARGUMENTS`, and never changes
 * them. A tool whose schema cannot be used goes unchecked, with one warning.
 */
export function validation(): Middleware {
  const checks = new WeakMap<JsonObject, SchemaCheck | null>();
  const compiling = new WeakMap<JsonObject, Promise<unknown>>();
  let attachment: Attachment | undefined;

  function giveUp(tool: ListedTool, cause: unknown): void {
    checks.set(tool.inputSchema, null);
    attachment?.warn(
      `The arguments of ${tool.name} go unchecked until its input schema is mended. ${messageOf(cause)}`,
      tool.extension,
    );
  }

  function compileThenRun(call: ToolCall, next: Next): Promise<ToolResult> {
    const { tool } = call;
    const schema = tool.inputSchema;
    if (acceptsAnyObject(schema)) {
      checks.set(schema, null);
      return next();
    }
    const compiled =
      compiling.get(schema) ??
      compileSchema(schema).then(
        (check) => checks.set(schema, check),
        (cause) => giveUp(tool, cause),
      );
    compiling.set(schema, compiled);
    return compiled.then(() => run(call, next));
  }

  function run(call: ToolCall, next: Next): Promise<ToolResult> {
    const check = checks.get(call.tool.inputSchema);
    if (check === undefined) return compileThenRun(call, next);
    let problems: ReturnType<SchemaCheck>['problems'];
    try {
      problems = check?.(call.args).problems;
      const schema = call.tool.inputSchema;
      // An absent member means its default, which may meet a requirement or lift one.
      if (problems && mentionsDefault(schema))
        problems = check?.(withDefaults(schema, call.args)).problems;
    } catch (cause) {
      const tooSlow = cause instanceof ToolyardError && cause.code === 'TIMEOUT';
      if (!tooSlow && !recursesAlone(check)) return Promise.reject(tooDeep(call, cause));
      giveUp(call.tool, cause);
    }
    if (problems === undefined) return next();
    const list = problems.map((problem) => problem.message).join('; ');
    return Promise.reject(
      new ToolyardError('INVALID_ARGUMENTS', `Invalid arguments for ${call.name}: ${list}.`, {
        extension: call.tool.extension,
        details: { problems },
      }),
    );
  }

  return Object.assign(run, {
    attach(given: Attachment) {
      attachment = given;
    },
  });
}

/** Spares loading Ajv for a tool that takes no arguments. */
function acceptsAnyObject({ type, properties, $schema, ...rest }: JsonObject): boolean {
  const declared = isJsonObject(properties) ? Object.keys(properties).length : 0;
  return type === 'object' && declared === 0 && Object.keys(rest).length === 0;
}

/** Tells a schema that refers to itself without end from arguments that overflow a sound one. */
function recursesAlone(check: SchemaCheck | null): boolean {
  try {
    check?.({});
    return false;
  } catch {
    return true;
  }
}

function tooDeep(call: ToolCall, cause: unknown): ToolyardError {
  return new ToolyardError(
    'INVALID_ARGUMENTS',
    `The arguments for ${call.name} cannot be checked (${messageOf(cause)}). Pass plain JSON that is less deeply nested.`,
    { extension: call.tool.extension, cause },
  );
}
