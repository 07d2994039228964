import { ToolyardError } from '@toolyard/core';
import type { Ajv, _ as Code, KeywordCxt } from 'ajv';
import { amongChoices, findDuplicate } from './equal-values.js';
import { isMultiple } from './is-multiple.js';

/** Up to this many choices, comparing one by one is faster than a table. */
const FEW = 16;
/** The keywords through which one value can give any number of errors. */
const MULTIPLYING = [
  ...['$ref', '$dynamicRef', '$recursiveRef', 'allOf', 'anyOf', 'oneOf'],
  ...['required', 'dependencies', 'dependentRequired'],
];

/**
 * Changes the code that one instance of Ajv writes, so that `uniqueItems` and `enum` take linear time,
 * `multipleOf` works on decimals unless `strict`, and a check throws `TOO_LARGE` rather than collect
 * more than `maxErrors`. Keywords are changed in place, which keeps their messages and order.
 */
export function boundKeywords(
  ajv: Pick<Ajv, 'getKeyword'>,
  _: typeof Code,
  maxErrors: number,
  strict: boolean,
): void {
  function change(keyword: string, write: (context: KeywordCxt, asBefore: () => void) => void) {
    const definition = ajv.getKeyword(keyword);
    if (typeof definition !== 'object' || !('code' in definition)) return;
    const { code } = definition;
    definition.code = (context, type) => write(context, () => code(context, type));
  }

  change('uniqueItems', (context) => {
    const { gen, data, schema } = context;
    if (!schema) return;
    const pair = gen.const('pair', _`${gen.scopeValue('func', { ref: findDuplicate })}(${data})`);
    context.setParams({ j: _`${pair}[0]`, i: _`${pair}[1]` });
    context.fail(pair);
  });

  change('enum', (context, asBefore) => {
    const { gen, data, schema } = context;
    if (schema.length <= FEW) return asBefore();
    context.pass(_`${gen.scopeValue('func', { ref: amongChoices(schema) })}(${data})`);
  });

  change('multipleOf', (context, asBefore) => {
    if (strict) return asBefore();
    const { gen, data, schema } = context;
    context.pass(_`${gen.scopeValue('func', { ref: isMultiple })}(${data}, ${schema})`);
  });

  for (const keyword of MULTIPLYING) {
    change(keyword, ({ gen }, asBefore) => {
      gen.code(_`if (errors > ${maxErrors}) ${gen.scopeValue('func', { ref: tooManyErrors })}()`);
      asBefore();
    });
  }
}

function tooManyErrors(): never {
  throw new ToolyardError(
    'TOO_LARGE',
    'Checking against the schema tried too many alternatives. Simplify its references.',
  );
}
