import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import type { Options, ValidateFunction } from 'ajv';
import { lazyImport } from '../lazy-import.js';
import { timeBounded } from '../time-bounded.js';
import { describeProblems, type SchemaProblem } from './schema-problems.js';
import { mentionsDefault, withDefaults } from './with-defaults.js';

const loadDraft07 = lazyImport(() => import('ajv'));
const load2019 = lazyImport(() => import('ajv/dist/2019.js'));
const load2020 = lazyImport(() => import('ajv/dist/2020.js'));

/** How a value is normalised while it is checked. */
export interface SchemaOptions {
  /** Fills in the `default` of each absent member, in a copy, before it is judged. Default false. */
  defaults?: boolean;
}

/** Checks a value, and gives it back normalised or says what is wrong. It never changes its input. */
export type SchemaCheck = (
  value: unknown,
) => { value: unknown; problems?: undefined } | { problems: SchemaProblem[] };

type Dialect = 'draft-07' | '2019-09' | '2020-12';

/**
 * Compiles a JSON Schema by the dialect that its `$schema` names (default 2020-12). It fetches no
 * reference, and rejects with `CONFIG_INVALID` when the schema will not compile. A check that takes
 * over 1 s throws `TIMEOUT`. Ajv is loaded on first use; if that fails, it rejects with `UNAVAILABLE`.
 */
export async function compileSchema(
  schema: JsonObject,
  options: SchemaOptions = {},
): Promise<SchemaCheck> {
  // Filling in costs a copy of each value, which a schema without defaults is spared.
  const defaults = options.defaults === true && mentionsDefault(schema);
  const validate = await compile(schema, defaults);
  return timeBounded(schema, (input) => {
    const value = defaults ? withDefaults(schema, input) : input;
    return validate(value) ? { value } : { problems: describeProblems(validate.errors ?? []) };
  });
}

async function compile(schema: JsonObject, defaults: boolean): Promise<ValidateFunction> {
  // `$async` is Ajv's own keyword, and would turn every verdict into a promise.
  const { $schema, $async, ...body } = schema;
  const failures: unknown[] = [];
  for (const dialect of dialectsOf($schema)) {
    const Ajv = await load(dialect).catch(notLoaded);
    try {
      // One instance for each schema: no `$id` meets another, and it is collected with its tool.
      return new Ajv(ajvOptions(dialect, defaults)).removeKeyword('id').compile(body);
    } catch (failure) {
      failures.push(failure);
    }
  }
  const [cause] = failures;
  throw new ToolyardError('CONFIG_INVALID', `The schema will not compile: ${messageOf(cause)}`, {
    cause,
  });
}

function dialectsOf(declared: unknown): Dialect[] {
  // Many schemas that name no dialect use draft-07's tuples, which 2020-12 cannot compile.
  if (typeof declared !== 'string') return ['2020-12', 'draft-07'];
  if (/draft-0\d/.test(declared)) return ['draft-07'];
  return declared.includes('2019-09') ? ['2019-09'] : ['2020-12'];
}

async function load(dialect: Dialect) {
  if (dialect === 'draft-07') return (await loadDraft07()).Ajv;
  if (dialect === '2019-09') return (await load2019()).Ajv2019;
  return (await load2020()).Ajv2020;
}

function notLoaded(cause: unknown): never {
  if (cause instanceof ToolyardError) throw cause;
  throw new ToolyardError(
    'UNAVAILABLE',
    `Ajv, which checks schemas, could not be loaded: ${messageOf(cause)}. Try again, or reinstall @toolyard/sdk.`,
    { cause },
  );
}

function ajvOptions(dialect: Dialect, defaults: boolean): Options {
  return {
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    allErrors: true,
    // Otherwise a member named `constructor` is always there, and never valid.
    ownProperties: true,
    // In floating point, 19.99 / 0.01 is not a whole number.
    multipleOfPrecision: 6,
    ignoreKeywordsWithRef: dialect === 'draft-07',
    // For those of a branch, such as `then`.
    useDefaults: defaults,
    // Inlining and optimising take a time that grows faster than the schema does. But only where a
    // reference is inlined does Ajv leave out the defaults of an alternative.
    inlineRefs: defaults,
    code: {
      optimize: false,
      regExp: Object.assign(tolerantRegExp.bind(null), { code: 'tolerantRegExp' }),
    },
  };
}

/** Patterns written for other languages hold escapes such as `\_`, which Unicode mode refuses. */
function tolerantRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
