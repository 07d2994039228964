import type { JsonObject } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { map, type Rules, violations } from '../../test/provider-rules.js';
import { convertSchema } from './convert-schema.js';
import { DIALECTS } from './dialects.js';

const ALL = ['openai', 'openai-strict', 'anthropic', 'gemini'] as const;
const text = { type: 'string' };
const object = (properties: JsonObject) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});
const series = <Item>(length: number, make: (n: number) => Item) =>
  Array.from({ length }, (_, n) => make(n));
const fields = (count: number, schema: JsonObject, stem = 'p') =>
  object(Object.fromEntries(series(count, (n) => [`${stem}${n}`, schema])));

/** Converts a schema, and expects the provider to take what comes of it. */
function convert(rules: Rules, root: JsonObject) {
  const { schema, restore, losses } = convertSchema('tool', root, DIALECTS[rules]);
  expect(violations(rules, schema)).toEqual([]);
  return { shown: map(schema.properties), schema, restore, losses };
}

describe('patterns', () => {
  test.for(['openai', 'openai-strict', 'gemini'] as const)(
    '%s gets a pattern with a lookaround in the description',
    (rules) => {
      const address = { ...text, format: 'email', pattern: String.raw`^(?!\.)[\w.]+@[\w.]+$` };
      const root = object({ to: { type: 'array', items: address } });
      const { shown, losses } = convert(rules, root);
      expect(map(shown.to).items).toMatchObject({ description: expect.stringContaining('(?!') });
      expect(losses).toContainEqual({
        tool: 'tool',
        path: '/properties/to/items',
        keyword: 'pattern',
        message: 'moved to the description, since it has a lookaround',
      });
    },
  );

  test.for([
    [String.raw`^[a-z\d_-]{1,64}$`, true, true],
    [String.raw`^(?:\w+\:)?[\u4e00-\u9fa5]+?\.$`, true, true],
    [String.raw`\(?=\)`, true, true],
    ['(?<!a)b', false, true],
    [String.raw`(a)\1`, false, true],
    [String.raw`(?<year>\d{4})`, false, true],
    [String.raw`^\p{L}+$`, false, true],
    ['^a{1,5000}$', false, true],
    [String.raw`(?P<year>\d{4})`, false, false],
    [String.raw`\Aa\z`, false, false],
    [String.raw`[\w-.]`, false, false],
    ['[a', false, false],
  ] as const)('%s is kept for OpenAI: %s, for Anthropic: %s', ([pattern, openai, anthropic]) => {
    for (const [rules, kept] of [['openai', openai] as const, ['anthropic', anthropic] as const]) {
      const { shown, losses } = convert(rules, object({ a: { ...text, pattern } }));
      expect(['pattern' in map(shown.a), losses.length]).toEqual([kept, kept ? 0 : 1]);
    }
  });

  test('keys that a refused pattern allowed are not forbidden in its absence', () => {
    const labels = { patternProperties: { '^(?!_)': text }, additionalProperties: false };
    const { shown } = convert('openai', object({ labels: { type: 'object', ...labels } }));
    expect(Object.keys(map(shown.labels)).sort()).toEqual(['description', 'properties', 'type']);
  });
});

test.for(ALL)('%s gets whole characters, and the server its own keys and choices', (rules) => {
  const half = 'a\ud83c';
  const root = object({ [half]: { ...text, enum: [half, 'b'], description: half, default: half } });
  const { shown, restore, losses } = convert(rules, root);
  expect(Object.keys(shown)).toEqual(['a_']);
  expect(restore({ a_: 'a\ufffd' })).toEqual({ [half]: half });
  expect(losses.map(({ keyword }) => keyword)).toEqual(expect.arrayContaining(['enum', 'name']));
});

test.for(ALL)('%s gets no keyword of the wrong type, and each is reported', (rules) => {
  const a = { type: 'string', required: true, examples: 'x', minLength: -1, title: null };
  const { shown, losses } = convert(rules, object({ a }));
  expect(shown.a).toEqual(text);
  expect(losses.map(({ keyword }) => keyword)).toEqual(['required', 'examples', 'minLength']);
});

test.for(['openai-strict', 'gemini'] as const)('%s gets what is too deep as JSON text', (rules) => {
  const nest = <Level>(levels: number, leaf: Level, wrap: (inner: Level) => Level): Level =>
    levels === 0 ? leaf : wrap(nest(levels - 1, leaf, wrap));
  const schemaOf = (levels: number) => nest<JsonObject>(levels, text, (a) => object({ a }));
  const argsOf = (levels: number, leaf: unknown) => nest(levels, leaf, (a) => ({ a }));
  const most = rules === 'gemini' ? 31 : 10;
  expect(convert(rules, schemaOf(most)).losses).toEqual([]);
  const { restore, losses } = convert(rules, schemaOf(most + 2));
  expect(losses).toContainEqual(expect.objectContaining({ keyword: 'depth' }));
  expect(restore(argsOf(most, '{"a":{"a":"x"}}'))).toEqual(argsOf(most + 2, 'x'));
});

test.for([
  ['openai-strict', ['12"', '12%22']],
  ['openai-strict', series(1001, (n) => `c${n}`)],
  ['openai-strict', series(251, (n) => String(n).padEnd(60, '.'))],
  ['openai-strict', series(3, (n) => String(n).repeat(50_000))],
  ['gemini', ['', '(empty)']],
] as const)('%s gets choices that it would refuse in the description (%#)', ([rules, choices]) => {
  const root = object({ a: { ...text, enum: choices }, b: { ...text, enum: ['x'] } });
  const { shown, losses } = convert(rules, root);
  expect(shown).toEqual({
    a: { ...text, description: `enum: ${JSON.stringify(choices)}` },
    b: { ...text, enum: ['x'] },
  });
  expect(losses).toMatchObject([{ path: '/properties/a', keyword: 'enum' }]);
});

test.for([
  ['openai-strict', '12" wide\n', '12%22 wide%0A'],
  ['gemini', '', '(empty)'],
] as const)('%s gets the choice %j as %j, which is turned back', ([rules, choice, name]) => {
  const b = { anyOf: [{ const: 'x' }, { const: choice }] };
  const { shown, restore, losses } = convert(rules, object({ a: { enum: ['x', choice] }, b }));
  const description = `"${name}" stands for ${JSON.stringify(choice)}`;
  expect(shown.a).toEqual({ ...text, enum: ['x', name], description });
  expect(restore({ a: name, b: name })).toEqual({ a: choice, b: choice });
  expect(losses).toMatchObject([{ keyword: 'enum' }, { keyword: 'enum' }]);
});

describe('in strict mode', () => {
  test('choices are counted over the whole schema, with the null of an optional one', () => {
    const pick = { ...text, enum: series(100, (n) => `c${n}`) };
    expect(convert('openai-strict', fields(10, pick)).losses).toEqual([]);
    const { losses } = convert('openai-strict', { ...fields(10, pick), required: [] });
    expect(losses).toMatchObject([{ path: '/properties/p9', keyword: 'enum' }]);
  });

  test('an object whose keys no longer fit is asked for as JSON text', () => {
    const wordy = fields(70, text, 'k'.repeat(1000));
    const { shown, restore } = convert('openai-strict', fields(2, wordy));
    expect(shown).toMatchObject({ p0: { type: 'object' }, p1: text });
    expect(restore({ p1: '{"p0":"x"}' })).toEqual({ p1: { p0: 'x' } });
  });

  test('too many parameters are asked for as one JSON text', () => {
    const { shown, restore, losses } = convert('openai-strict', fields(5001, text));
    expect(shown).toEqual({
      arguments: { ...text, description: expect.stringContaining('p5000') },
    });
    expect(restore({ arguments: '{"p0":"x"}' })).toEqual({ p0: 'x' });
    expect(losses.at(-1)?.message).toContain('one JSON text');
  });
});
