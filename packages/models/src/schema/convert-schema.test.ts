import type { JsonObject } from '@toolyard/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Rules, violations } from '../../test/provider-rules.js';
import { convertSchema } from './convert-schema.js';
import { DIALECTS } from './dialects.js';

const object = (properties: JsonObject, rest: JsonObject = {}) => ({
  type: 'object',
  properties,
  ...rest,
});
const convert = (rules: Rules, schema: JsonObject) =>
  convertSchema('tool', schema, DIALECTS[rules]);
const text = { type: 'string' };
const tree = object(
  { root: { $ref: '#/$defs/Node' } },
  {
    $defs: {
      Node: object({ 'a b': text, children: { type: 'array', items: { $ref: '#/$defs/Node' } } }),
    },
  },
);
const either = {
  oneOf: [
    object({ kind: { const: 'id' }, id: text }, { required: ['kind', 'id'] }),
    object({ kind: { const: 'url' }, url: text }, { required: ['kind', 'url'] }),
  ],
};

const anySchema = fc.letrec<{ node: unknown }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      true,
      false,
      null,
      {},
      text,
      { type: 'null' },
      { $ref: '#' },
      { $ref: '#/$defs/a' },
      { $ref: 'https://example.com/s' },
    ),
    fc
      .record(
        {
          type: fc.constantFrom(
            'object',
            'array',
            'string',
            'integer',
            ['string', 'null'],
            ['array', 'object'],
            'odd',
          ),
          description: fc.constant('Text'),
          properties: fc.dictionary(
            fc.constantFrom(
              'a',
              'a b',
              'a_b',
              '名',
              '1',
              '"',
              '',
              '\ud83c',
              '__proto__',
              'k'.repeat(70),
            ),
            tie('node'),
            { maxKeys: 3 },
          ),
          required: fc.constantFrom(['a'], ['a b', 'z'], true),
          items: fc.oneof(tie('node'), fc.array(tie('node'), { maxLength: 2 })),
          additionalProperties: tie('node'),
          choice: fc.tuple(
            fc.constantFrom('anyOf', 'oneOf', 'allOf'),
            fc.array(tie('node'), { maxLength: 2 }),
          ),
          extra: fc.constantFrom(
            { enum: [1, 'a', null] },
            { const: 3 },
            { format: 'uri' },
            { minimum: 0, exclusiveMinimum: true },
            { nullable: true },
            { enum: ['', 'a "b"', '\udf45'], description: 'ripe \ud83c' },
            { pattern: '^(?!a)' },
            { patternProperties: { '(?<=a)': { pattern: '(a)\\1' } } },
            { propertyNames: { pattern: '(?=a)' } },
            {},
            {},
          ),
        },
        { requiredKeys: [] },
      )
      .map(({ choice, extra, ...rest }) => ({
        ...rest,
        ...extra,
        ...(choice && { [choice[0]]: choice[1] }),
      })),
  ),
})).node;

describe.for(['openai', 'openai-strict', 'anthropic', 'gemini'] as const)('%s', (rules) => {
  test('takes whatever schema was converted', () => {
    fc.assert(
      fc.property(anySchema, anySchema, (a, b) => {
        const { schema } = convert(rules, object({ a }, { $defs: { a: b } }));
        expect(violations(rules, schema)).toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('would refuse a choice at the root, and gets it as one object', () => {
    expect(violations(rules, either)).toContain('oneOf at the root');
    const { schema, losses } = convert(rules, either);
    expect(violations(rules, schema)).toEqual([]);
    expect(Object.keys(schema.properties ?? {})).toEqual(['kind', 'id', 'url']);
    expect(schema).toMatchObject({
      description: expect.stringContaining('kind + id; kind + url'),
      required: expect.arrayContaining(['kind']),
    });
    expect(losses).toContainEqual(expect.objectContaining({ path: '', keyword: 'oneOf' }));
  });

  test('gets a bounded schema from references that double at each level', () => {
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [
        `d${n}`,
        object({ l: { $ref: `#/$defs/d${n + 1}` }, r: { $ref: `#/$defs/d${n + 1}` } }),
      ]),
    );
    const { schema } = convert(rules, { $ref: '#/$defs/d0', $defs });
    expect(JSON.stringify(schema).length).toBeLessThan(200_000);
  });
});

test('a schema that a provider takes is left as it is', () => {
  const schema = object(
    {
      n: { type: 'integer', exclusiveMinimum: 0, default: 1 },
      pick: { oneOf: [text, { const: 1 }] },
    },
    { required: ['n'], additionalProperties: false },
  );
  for (const rules of ['openai', 'anthropic'] as const) {
    const converted = convert(rules, schema);
    expect([converted.schema, converted.losses]).toEqual([schema, []]);
  }
});

test('odd keys are renamed apart and restored, also through recursion', () => {
  const { schema, restore } = convert(
    'anthropic',
    object({ 'a b': text, a_b: text }, { required: ['a b'] }),
  );
  expect(schema.required).toEqual(['a_b_2']);
  expect(restore({ a_b: 'x', a_b_2: 'y' })).toEqual({ a_b: 'x', 'a b': 'y' });
  expect(
    convert('anthropic', tree).restore({ root: { children: [{ children: [{ a_b: 'deep' }] }] } }),
  ).toEqual({
    root: { children: [{ children: [{ 'a b': 'deep' }] }] },
  });
});

test('an object that is used twice is referred to, and still restored by its shape', () => {
  const pet = { anyOf: [{ $ref: '#/$defs/Cat' }, { $ref: '#/$defs/Dog' }] };
  const kind = (name: string) =>
    object({ kind: { const: name }, [`${name}_name`]: text }, { required: ['kind'] });
  const { schema, restore } = convert(
    'openai-strict',
    object({ a: pet, b: pet }, { $defs: { Cat: kind('cat'), Dog: kind('dog') } }),
  );
  expect(Object.keys(schema.$defs ?? {})).toEqual(['Cat', 'Dog']);
  expect(restore({ b: { kind: 'dog', dog_name: null } })).toEqual({ b: { kind: 'dog' } });
});

test('Gemini gets numeric enums and open objects as text, and each loss is told', () => {
  const { schema, restore, losses } = convert(
    'gemini',
    object({
      level: { anyOf: [{ const: 1 }, { const: 2 }] },
      map: { type: 'object' },
      link: { type: ['string', 'null'], format: 'uri' },
    }),
  );
  expect(schema.properties).toMatchObject({
    level: { type: 'string', enum: ['1', '2'] },
    map: { type: 'string' },
    link: { type: 'string', nullable: true, description: 'format: "uri"' },
  });
  expect(restore({ level: '2', map: '{"a":1}', link: null })).toEqual({
    level: 2,
    map: { a: 1 },
    link: null,
  });
  expect(losses.map(({ keyword }) => keyword)).toEqual(['enum', 'enum', 'type', 'format']);
});

test('in strict mode null means absent, unless the tool takes null', () => {
  const { schema, restore } = convert(
    'openai-strict',
    object({ a: { enum: ['x'] }, b: { type: ['string', 'null'] } }),
  );
  expect(schema).toMatchObject({
    required: ['a', 'b'],
    properties: { a: { type: ['string', 'null'], enum: ['x', null] } },
  });
  expect(restore({ a: null, b: null })).toEqual({ b: null });
});
