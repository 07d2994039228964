import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import type { ValidateFunction } from 'ajv';
import { type CheckCost, checkCost } from '../check-cost.js';
import { hasCode } from '../error-code.js';
import { within } from '../time-limit.js';
import { ajvCompiler, type Compiler, type Dialect } from './ajv-compiler.js';
import { boundedCheck } from './bounded-check.js';
import { describeProblems, type SchemaProblem } from './schema-problems.js';
import { mentionsDefault, withDefaults } from './with-defaults.js';

const COMPILE_MS = 2000;
/** A schema of no more characters than this compiles at once, whatever they say. */
const SMALL_SCHEMA = 2000;

/** How a value is normalised and judged. */
export interface SchemaOptions {
  /** Fills in the `default` of each absent member, in a copy, before it is judged. Default false. */
  defaults?: boolean;
  /**
   * Judges as the MCP SDK's clients do: `format` is checked, `multipleOf` divides in floating point, and a
   * pattern that is not valid in Unicode mode will not compile. Default false.
   */
  strict?: boolean;
}

/** Checks a value, and gives it back normalised or says what is wrong. It never changes its input. */
export type SchemaCheck = (
  value: unknown,
) => { value: unknown; problems?: undefined } | { problems: SchemaProblem[] };

/**
 * Compiles a JSON Schema by the dialect that its `$schema` names (default 2020-12). It fetches no
 * reference, and rejects with `CONFIG_INVALID` when the schema will not compile, or not within 2 s. A
 * check that takes too long throws `TIMEOUT`, and one that tries too many alternatives `TOO_LARGE`.
 * Ajv is loaded on first use; if that fails, it rejects with `UNAVAILABLE`.
 */
export async function compileSchema(
  schema: JsonObject,
  options: SchemaOptions = {},
): Promise<SchemaCheck> {
  // Filling in costs a copy of each value, which a schema without defaults is spared.
  const defaults = options.defaults === true && mentionsDefault(schema);
  const strict = options.strict === true;
  const failures: unknown[] = [];
  for (const dialect of dialectsOf(schema.$schema)) {
    const compiler = await ajvCompiler(dialect, defaults, strict);
    try {
      return compile(schema, compiler, defaults, checkCost(schema, strict));
    } catch (cause) {
      if (hasCode(cause, 'TIMEOUT')) {
        const message = `The schema took over ${COMPILE_MS / 1000} s to compile. Make it smaller.`;
        throw new ToolyardError('CONFIG_INVALID', message, { cause });
      }
      failures.push(cause);
    }
  }
  const [cause] = failures;
  throw new ToolyardError('CONFIG_INVALID', `The schema will not compile: ${messageOf(cause)}`, {
    cause,
  });
}

function compile(
  schema: JsonObject,
  compiler: Compiler,
  defaults: boolean,
  cost: CheckCost,
): SchemaCheck {
  // `$async` is Ajv's own keyword, and would turn every verdict into a promise.
  const { $schema, $async, ...body } = schema;
  const inTime = (problems: 'all' | 'first') => {
    const work = () => compiler(body, problems);
    return cost.chars > SMALL_SCHEMA ? within(COMPILE_MS, work) : work();
  };
  const checkBy =
    (validate: ValidateFunction): SchemaCheck =>
    (input) => {
      const value = defaults ? withDefaults(schema, input) : input;
      if (validate(value)) return { value };
      const problems = describeProblems(validate.errors ?? []);
      validate.errors = null;
      return { problems };
    };
  const thorough = checkBy(inTime('all'));
  return boundedCheck(cost, thorough, () => {
    try {
      const validate = inTime('first');
      // Its code nests one level for each property, which the engine meets only when it first runs it.
      within(COMPILE_MS, () => validate(undefined));
      return checkBy(validate);
    } catch {
      // The thorough check gives the same verdicts, and is stopped in the same way.
      return thorough;
    }
  });
}

function dialectsOf(declared: unknown): Dialect[] {
  // Many schemas that name no dialect use draft-07's tuples, which 2020-12 cannot compile.
  if (typeof declared !== 'string') return ['2020-12', 'draft-07'];
  if (/draft-0\d/.test(declared)) return ['draft-07'];
  return declared.includes('2019-09') ? ['2019-09'] : ['2020-12'];
}
