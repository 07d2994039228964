import type { ElicitationRequest, JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { expect, test } from 'vitest';
import { Dialogue } from './dialogue.js';
import { elicit } from './elicit.js';

/** The person types these lines, and then Ctrl-D. */
async function answer(request: ElicitationRequest, ...lines: string[]) {
  const said: string[] = [];
  const dialogue = new Dialogue(
    (text) => void said.push(text),
    async () => lines.shift(),
  );
  const result = await elicit(request, 'a', dialogue);
  expect(lines).toEqual([]);
  return { result, said: said.join('\n') };
}

const formOf = (field: JsonObject, required = ['f']) => ({
  requestedSchema: { type: 'object', properties: { f: field }, required },
});
const titled = [
  { const: 'r', title: 'Deep red' },
  { const: 'g', title: 'Green' },
];

// Every line but the last is refused.
test.for<[string, JsonObject, string[], unknown]>([
  ['text', { type: 'string', minLength: 2, maxLength: 4 }, ['', 'a', 'abcde', '007'], '007'],
  ['empty text', { type: 'string', default: 'x' }, ['""'], ''],
  ['an email', { type: 'string', format: 'email' }, ['u1', 'u1@example.com'], 'u1@example.com'],
  ['a URI', { type: 'string', format: 'uri' }, ['a b', 'urn:a'], 'urn:a'],
  ['a date', { type: 'string', format: 'date' }, ['2030-02-30', '2030-02-28'], '2030-02-28'],
  ['a time', { format: 'date-time' }, ['noon', '2030-01-01T12:00:00Z'], '2030-01-01T12:00:00Z'],
  ['an unknown format', { type: 'string', format: 'colour' }, ['red'], 'red'],
  ['a broken pattern', { type: 'integer', pattern: '(' }, ['x', '1'], 1],
  ['an integer', { type: 'integer', maximum: 9 }, ['x', '1.5', '10', ' 9 '], 9],
  ['a number', { type: 'number', minimum: 0 }, ['-1', '.5'], 0.5],
  ['a boolean', { type: 'boolean', default: true }, ['maybe', 'N'], false],
  ['a default', { type: 'boolean', default: false }, [''], false],
  ['a faulty default', { type: 'integer', default: 'x' }, ['', '1'], 1],
  ['a choice', { type: 'string', enum: ['a', 'b'] }, ['c', '0', '3', '2'], 'b'],
  ['a choice of numerals', { type: 'string', enum: ['5', '1'] }, ['2', '1'], '1'],
  ['a titled choice', { type: 'string', oneOf: titled }, ['deep RED'], 'r'],
  ['an older titled choice', { enum: ['r', 'g'], enumNames: ['Red', 'Green'] }, ['Green'], 'g'],
  [
    'choices',
    { type: 'array', items: { enum: ['a', 'b'] }, minItems: 2 },
    ['a,a', '2 a'],
    ['b', 'a'],
  ],
  ['titled choices', { type: 'array', items: { anyOf: titled } }, ['x', 'Deep red, 2'], ['r', 'g']],
  ['no choices', { type: 'array', items: { anyOf: titled }, default: ['r'] }, ['""'], []],
  ['a list', { type: 'array', items: { type: 'integer' } }, ['1, x', '1, 2'], [1, 2]],
  ['a nullable', { anyOf: [{ type: 'integer' }, { type: 'null' }] }, ['x', '3'], 3],
])('a field takes %s', async ([, field, lines, f]) => {
  const { result } = await answer(formOf(field), 'y', ...lines, 'y');
  expect(result).toEqual({ action: 'accept', content: { f } });
});

test('a number keeps its digits', async () => {
  const { result } = await answer(formOf({ type: 'integer' }), 'y', '9007199254740993', 'y');
  expect(stringifyJson(result)).toContain('9007199254740993');
});

test('answers are shown before they are sent, and can be kept, changed or taken back', async () => {
  const form = formOf({ type: 'string', title: 'Name' }, []);
  const { result, said } = await answer(form, 'y', 'one', 'e', '', 'e', 'two', 'e', '-', 'y');
  expect(said.match(/(?<=Your answers:\n {2}).*/g)).toEqual([
    'Name: one',
    'Name: one',
    'Name: two',
    'none',
  ]);
  expect(result).toEqual({ action: 'accept', content: {} });
});

test.for([
  [['', 'e', 'd'], 'decline'],
  [['cancel'], 'cancel'],
  [['y'], 'cancel'],
  [['y', 'private', '', 'no'], 'decline'],
] as const)('%j sends only %s', async ([lines, action]) => {
  expect((await answer(formOf({ type: 'string' }), ...lines)).result).toEqual({ action });
});

test('an address is shown whole and asked about, unless it is not of the web', async () => {
  const url = 'https://example.com/pay?id=1';
  expect(await answer({ mode: 'url', url }, 'y')).toEqual({
    result: { action: 'accept' },
    said: expect.stringContaining(url),
  });
  const { result } = await answer({ mode: 'url', url: 'file:///run.sh' });
  expect(result).toEqual({ action: 'decline' });
});
