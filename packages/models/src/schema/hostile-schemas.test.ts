import type { JsonObject } from '@toolyard/core';
import { expect, test } from 'vitest';
import { violations } from '../../test/provider-rules.js';
import { convertSchema } from './convert-schema.js';
import { DIALECTS } from './dialects.js';

const text = { type: 'string' };
const next = (n: number) => ({ $ref: `#/$defs/d${n + 1}` });
const series = (length: number, make: (n: number) => JsonObject) =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`d${n}`, make(n)]));
const intricate: Record<string, JsonObject> = {
  'alternatives that double at each level': {
    anyOf: [next(-1)],
    $defs: series(40, (n) => ({ anyOf: [next(n), next(n)] })),
  },
  'copies of a very long description': {
    anyOf: Object.values(series(400, (n) => ({ properties: { [`p${n}`]: next(-1) } }))),
    $defs: { d0: { ...text, description: 'x'.repeat(1e6) } },
  },
  'many references to many anchors': {
    allOf: Object.values(series(30_000, (n) => ({ $ref: `#a${n}` }))),
    $defs: series(30_000, (n) => ({ $anchor: `a${n}` })),
  },
  'a long chain of references': { allOf: [next(-1)], $defs: series(30_000, next) },
};

test.for(Object.keys(intricate))('%s leave an outline and a loss', (name) => {
  const properties = { a: { ...text, enum: ['x'] } };
  const root = { type: 'object', properties, required: ['a'], ...intricate[name] };
  const { schema, losses } = convertSchema('t', root, DIALECTS.gemini);
  expect(schema).toEqual({ type: 'object', properties, required: ['a'] });
  expect(violations('gemini', schema)).toEqual([]);
  expect(losses).toMatchObject([{ message: expect.stringContaining('too intricate') }]);
});

test('anchors and escaped references are followed, and ill-typed keywords left out', () => {
  const root = {
    properties: {
      a: { $ref: '#colour' },
      b: { $ref: '#/$defs/a%20b' },
      c: { ...text, description: 5, maxLength: '9' },
    },
    $defs: { '\ud800': {}, x: { $anchor: 'colour', ...text }, 'a b': text },
  };
  expect(convertSchema('t', root, DIALECTS.openai).schema.properties).toEqual({
    a: text,
    b: text,
    c: text,
  });
});
