import { compileSchema } from '@toolyard/sdk/schema';
import fc from 'fast-check';
import { type Case, object } from './schemas.js';

const key = fc.constantFrom('a', 'b');
const word = fc.constantFrom<unknown>('x', 'y', 0, 1.5, true, null);
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', 'array', 'object');

const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    word,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
}));

/** Every object names all keys, so that the check of unknown keys in a literal has nothing to refuse. */
const { schema } = fc.letrec<{ schema: unknown }>((tie) => {
  const inner = tie('schema');
  const member = fc.oneof(inner, fc.constant({ $ref: '#/properties/v' }));
  const some = fc.array(inner, { minLength: 1, maxLength: 3 });
  const keywords = fc.oneof(
    fc.record({ type: fc.uniqueArray(type, { minLength: 1, maxLength: 3 }) }),
    fc.record({ enum: fc.array(value, { minLength: 1, maxLength: 4 }) }),
    fc.record({ properties: fc.record({ a: member, b: member }), required: fc.uniqueArray(key) }),
    fc.record({ additionalProperties: member }),
    fc.record({ items: member }),
    fc.record({ prefixItems: some, minItems: fc.nat(2) }),
    fc.record({ anyOf: some }),
    fc.record({ oneOf: some }),
    fc.record({ allOf: some }),
  );
  return {
    schema: fc.oneof({ maxDepth: 3 }, fc.oneof(fc.boolean(), fc.record({ type })), {
      weight: 3,
      arbitrary: fc
        .array(keywords, { minLength: 1, maxLength: 3 })
        .map((all) => Object.assign({}, ...all)),
    }),
  };
});

/** Random schemas, each with the random values that the validator accepts for it. */
export function randomCases(count: number, seed: number): Promise<Case[]> {
  const values = fc.sample(value, { numRuns: 60, seed }).map((v) => ({ v }));
  const cases = fc.sample(schema, { numRuns: count, seed }).map(async (v) => {
    const whole = object({ v });
    const check = await compileSchema(whole);
    const takes = values.filter((one) => !check(one).problems);
    const longest = takes.sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length);
    return { schema: whole, takes: longest.filter((_, index) => index < 6 || index % 8 === 0) };
  });
  return Promise.all(cases);
}
