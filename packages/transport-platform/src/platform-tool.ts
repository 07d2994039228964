import {
  type CallContext,
  type JsonObject,
  messageOf,
  type Tool,
  type ToolAnnotations,
  type ToolMeta,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { z } from 'zod';
import { failureOf, isToolResult, resultOf, structuredResult } from './tool-result.js';

/** A tool of a platform extension. `platformTool` makes one from zod schemas. */
export interface PlatformTool {
  /** What is listed. */
  readonly definition: Tool;
  /** Checks the arguments and runs the tool. */
  call(args: JsonObject, call: CallContext): Promise<ToolResult>;
}

/** A tool as its author declares it. */
export interface PlatformToolOptions<Args, Output> {
  /** Its name within the extension. */
  name: string;
  /** What it does, for the model. */
  description: string;
  /** Its name for people. */
  title?: string;
  /** Hints about its effects. */
  annotations?: ToolAnnotations;
  /** What it declares for search, planning and retries. */
  _meta?: ToolMeta;
  /** An object schema of its arguments. Default: none are taken. */
  input?: z.ZodType<Args>;
  /** An object schema of its `structuredContent`, which `run` returns bare or in a `ToolResult`. */
  output?: z.ZodType<unknown, Output>;
  /** Returns text, a `ToolResult`, other JSON or nothing. What it throws is an `isError` result. */
  run(args: Args, call: CallContext): Returned<Output> | Promise<Returned<Output>>;
}

type Returned<Output> = NoInfer<Output> | ToolResult;

/** Declares a tool whose arguments are checked by, and inferred from, a zod schema. */
export function platformTool<Args = JsonObject, Output = unknown>(
  options: PlatformToolOptions<Args, Output>,
): PlatformTool;
export function platformTool(options: PlatformToolOptions<unknown, unknown>): PlatformTool {
  const { input = z.object({}), output, run, ...described } = options;
  const { name } = options;
  const definition: Tool = { ...described, inputSchema: jsonSchema(name, input, 'input') };
  if (output) definition.outputSchema = jsonSchema(name, output, 'output');
  const parseInput = parser(input);
  const parseOutput = output && parser(output);

  return {
    definition,
    async call(args, call) {
      let parsed: Parsed;
      try {
        const parsing = parseInput(args);
        parsed = parsing instanceof Promise ? await parsing : parsing;
        if (parsed.success) {
          const running = run(keepExactNumbers(args, parsed.data), call);
          const value = typeof running === 'string' ? running : await running;
          return parseOutput ? await checkedResult(name, value, parseOutput) : resultOf(value);
        }
      } catch (thrown) {
        return failureOf(thrown);
      }
      const message = `The arguments of "${name}" do not fit its schema: ${describe(parsed.error)}`;
      throw new ToolyardError('INVALID_ARGUMENTS', message);
    },
  };
}

type Parsed = z.ZodSafeParseResult<unknown>;

async function checkedResult(
  tool: string,
  value: unknown,
  parse: ReturnType<typeof parser>,
): Promise<ToolResult> {
  const result = isToolResult(value) ? value : undefined;
  if (result?.isError) return result;
  const wrapped = result?.structuredContent !== undefined;
  const given = wrapped ? result.structuredContent : value;
  const checked = await parse(given);
  if (!checked.success) {
    return failureOf(`"${tool}" broke its output schema: ${describe(checked.error)}`);
  }
  const data = keepExactNumbers(given, checked.data);
  return wrapped ? { ...result, structuredContent: data } : structuredResult(data);
}

/** Parses synchronously, which is several times faster, until the schema proves to be async. */
function parser(schema: z.ZodType): (value: unknown) => Parsed | Promise<Parsed> {
  let async = false;
  return (value) => {
    if (async) return schema.safeParseAsync(value);
    try {
      return schema.safeParse(value);
    } catch {
      // zod throws on meeting a promise. Any other error is thrown again by the second parse.
      async = true;
      return schema.safeParseAsync(value);
    }
  };
}

function describe(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) =>
      path.length ? `${path.map(String).join('.')}: ${message}` : message,
    )
    .join('; ');
}

function jsonSchema(tool: string, schema: z.ZodType, io: 'input' | 'output'): JsonObject {
  const lead = `The ${io} of the tool "${tool}" must be a zod 4 object schema, such as z.object({})`;
  let converted: JsonObject;
  try {
    converted = { ...z.toJSONSchema(schema, { io, unrepresentable: 'any' }) };
  } catch (cause) {
    throw new ToolyardError('CONFIG_INVALID', `${lead}: ${messageOf(cause)}`, { cause });
  }
  if (converted.type !== undefined && converted.type !== 'object') {
    throw new ToolyardError('CONFIG_INVALID', `${lead}.`);
  }
  // MCP's default dialect is the one that zod writes, and some providers refuse the member.
  delete converted.$schema;
  return { type: 'object', ...converted };
}
