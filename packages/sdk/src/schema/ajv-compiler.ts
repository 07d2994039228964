import { type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import type { Options, ValidateFunction } from 'ajv';
import { lazyImport } from '../lazy-import.js';
import { boundKeywords } from './bound-keywords.js';
import { tolerantRegExp } from './tolerant-regexp.js';

const loadDraft07 = lazyImport(() => import('ajv'));
const load2019 = lazyImport(() => import('ajv/dist/2019.js'));
const load2020 = lazyImport(() => import('ajv/dist/2020.js'));
const loadFormats = lazyImport(() => import('ajv-formats/dist/formats.js'));

/** Even a check that stops at the first problem keeps those of every alternative that it tries. */
const MAX_ERRORS = { all: 5000, first: 100_000 };

export type Dialect = 'draft-07' | '2019-09' | '2020-12';

/** Compiles a schema into a function that looks for all problems, or stops at the first. */
export type Compiler = (schema: JsonObject, problems: 'all' | 'first') => ValidateFunction;

export async function ajvCompiler(
  dialect: Dialect,
  defaults: boolean,
  strict: boolean,
): Promise<Compiler> {
  const { Ajv, _ } = await load(dialect).catch(notLoaded);
  const options = { ...ajvOptions(dialect, defaults), ...(strict && (await strictOptions())) };
  return (schema, problems) => {
    // One instance for each schema: no `$id` meets another, and it is collected with its tool.
    const ajv = new Ajv({ ...options, allErrors: problems === 'all' });
    boundKeywords(ajv, _, MAX_ERRORS[problems], strict);
    return (strict ? ajv : ajv.removeKeyword('id')).compile(schema);
  };
}

/** Takes back what `ajvOptions` tolerates. */
async function strictOptions(): Promise<Options> {
  const { fullFormats } = await loadFormats().catch(notLoaded);
  return {
    formats: fullFormats,
    validateFormats: true,
    ownProperties: false,
    ignoreKeywordsWithRef: false,
    code: { optimize: false },
  };
}

async function load(dialect: Dialect) {
  if (dialect === 'draft-07') return loadDraft07();
  if (dialect === '2019-09') return load2019().then(({ Ajv2019, _ }) => ({ Ajv: Ajv2019, _ }));
  return load2020().then(({ Ajv2020, _ }) => ({ Ajv: Ajv2020, _ }));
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
    // Otherwise a member named `constructor` is always there, and never valid.
    ownProperties: true,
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
