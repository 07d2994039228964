import type { JsonObject } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileArgumentCheck, convertArguments } from './index.js';

const of = (...type: string[]) => ({ type });
const object = (properties: JsonObject, rest = {}) => ({ type: 'object', properties, ...rest });
const $defs = { row: object({ n: of('integer') }), loop: { $ref: '#/$defs/loop' } };

function converted(schema: unknown, written: string, digitsLost = false): string {
  const args = parseJson(`{"v":${written}}`) as JsonObject;
  const result = convertArguments(args, object({ v: schema }, { $defs }), { digitsLost });
  expect(stringifyJson(args)).toBe(`{"v":${written}}`);
  return `${stringifyJson(result)}`.slice('{"v":'.length, -1);
}

const tagged = {
  oneOf: [
    object({ kind: { const: 'count' }, is: of('integer') }),
    object({ kind: { const: 'label' }, is: of('string') }),
  ],
};

test.for<[unknown, string, string]>([
  [of('integer'), '"5"', '5'],
  [of('integer'), '"5.0"', '5'],
  [of('integer'), '"8123456789012345677"', '8123456789012345677'],
  [of('number'), '"0.1234567890123456789"', '0.1234567890123456789'],
  [of('boolean'), '"false"', 'false'],
  [of('integer', 'null'), '"null"', 'null'],
  [of('string'), '8123456789012345677', '"8123456789012345677"'],
  [of('string'), '3.10', '"3.10"'],
  [of('string'), '1.5', '"1.5"'],
  [of('string'), 'true', '"true"'],
  [{ enum: [1, 2] }, '"2"', '2'],
  [of('object'), '"{\\"id\\":8123456789012345677}"', '{"id":8123456789012345677}'],
  [{ type: 'array', items: { $ref: '#/$defs/row' } }, '"[{\\"n\\":\\"1\\"}]"', '[{"n":1}]'],
  [{ anyOf: [{ $ref: '#/$defs/row' }, of('null')] }, '"{\\"n\\":\\"1\\"}"', '{"n":1}'],
  [{ allOf: [of('string', 'integer'), of('integer')] }, '"1"', '1'],
  [{ prefixItems: [of('string')], items: of('number') }, '[1,"2",1.0]', '["1",2,1.0]'],
  [{ additionalProperties: of('number') }, '{"__proto__":"1"}', '{"__proto__":1}'],
  [{ patternProperties: { '^n': of('number') } }, '{"n":"1","s":"1"}', '{"n":1,"s":"1"}'],
  [tagged, '{"kind":"count","is":"7"}', '{"kind":"count","is":7}'],
  [tagged, '{"kind":"label","is":7}', '{"kind":"label","is":"7"}'],
])('for %j, %s becomes %s', ([schema, written, expected]) => {
  expect(converted(schema, written)).toBe(expected);
});

test.for<[unknown, string]>([
  [of('string'), '"{\\"a\\":1}"'],
  [of('string', 'number'), '"5"'],
  [{}, '"5"'],
  [{ $ref: '#/$defs/loop' }, '"5"'],
  [{ $ref: 'urn:elsewhere' }, '"5"'],
  [of('integer'), '"007"'],
  [of('integer'), '"5.5"'],
  [of('number'), '""'],
  [of('number'), '"0x10"'],
  [of('number'), '"1,000"'],
  [of('number'), '"1e999"'],
  [of('boolean'), '"yes"'],
  [of('boolean'), '1'],
  [of('string', 'boolean'), '1'],
  [of('string'), 'null'],
  [of('string'), '{"a":1}'],
  [of('string'), '8123456789012346000'],
  [of('array'), '"kale"'],
  [of('array'), '"{}"'],
  [of('object'), '"{\\"a\\":"'],
  [tagged, '{"is":"7"}'],
])('for %j, %s is left as it is', ([schema, written]) => {
  expect(converted(schema, written)).toBe(written);
});

test('a decimal whose digits are gone does not become text', () => {
  expect(converted(of('string'), '3.1', true)).toBe('3.1');
  expect(converted(of('string'), '31', true)).toBe('"31"');
});

test('arguments that pass their schema are never changed', async () => {
  const type = fc.constantFrom('string', 'integer', 'number', 'boolean', 'null', 'object', 'array');
  const scalar = fc.constantFrom('1', '1.5', 'true', 'null', '[]', '{}', 1, 1.5, true, null);
  const { schema, value } = fc.letrec((tie) => {
    const some = fc.array(tie('schema'), { minLength: 1, maxLength: 2 });
    const members = (name: string) => fc.dictionary(fc.constantFrom('a', 'b'), tie(name));
    const keywords = {
      ...{ properties: members('schema'), required: fc.subarray(['a', 'b']) },
      ...{ items: tie('schema'), additionalProperties: tie('schema') },
    };
    return {
      schema: fc.oneof(
        { maxDepth: 2 },
        fc.record({ type }),
        fc.record({ const: scalar }),
        fc.record(keywords, { requiredKeys: [] }),
        fc.dictionary(fc.constantFrom('anyOf', 'oneOf', 'allOf'), some),
        fc.dictionary(fc.constantFrom('if', 'then', 'else'), tie('schema')),
      ),
      value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie('value')), members('value')),
    };
  });
  const values = fc.array(value, { minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(schema, values, async (member, all) => {
      const root = object({ v: member });
      const check = await compileArgumentCheck(root, (cause) => expect.unreachable(`${cause}`));
      for (const args of all.map((v) => ({ v })))
        if (check(args).length === 0) expect(convertArguments(args, root)).toBe(args);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('arguments past the bound on the work are left as they are', () => {
  const args = { v: Array.from({ length: 30_000 }, () => '1') };
  expect(convertArguments(args, object({ v: { items: of('number') } }))).toBe(args);
});
