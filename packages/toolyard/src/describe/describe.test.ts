import { execFileSync } from 'node:child_process';
import type { JsonObject } from '@toolyard/core';
import { compileSchema } from '@toolyard/sdk/schema';
import { describe, expect, test } from 'vitest';
import { parseArgsOption, parsePairs } from '../cli/argument-words.js';
import { shellWord } from '../cli/shell-word.js';
import { assignPairs } from '../cli/typed-arguments.js';
import { exampleOf } from './example.js';
import { exampleValue } from './example-value.js';
import { parametersOf } from './parameters.js';
import { renderDescription } from './render-description.js';

const object = (properties: JsonObject, more: JsonObject = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  ...more,
});
const string = { type: 'string' };
const tree = object(
  { top: { $ref: '#/$defs/a~1node' } },
  {
    $defs: {
      'a/node': object({
        next: { anyOf: [{ $ref: '#/$defs/a~1node' }, { type: 'null' }] },
        kids: { type: 'array', items: { $ref: '#/$defs/a~1node' } },
      }),
    },
  },
);

async function help(inputSchema: JsonObject, more: JsonObject = {}): Promise<string> {
  const tool = { name: 't', extension: 'e', originalName: 't', inputSchema, ...more };
  const example = await exampleOf(inputSchema);
  const parameters = parametersOf(inputSchema);
  const output = parametersOf(Object(more.outputSchema));
  return renderDescription({ tool, parameters, output, example }, [example.words.join(' ')]);
}

test('a description has the types, defaults, choices, limits, members, hints and output', async () => {
  const shape = (kind: string, member: string) =>
    object({ kind: { const: kind }, [member]: { type: 'number', exclusiveMinimum: 0 } });
  const schema = object(
    {
      shapes: { type: 'array', items: { oneOf: [shape('circle', 'r'), shape('square', 'side')] } },
      unit: { anyOf: [{ enum: ['cm', 'in'] }, { type: 'null' }], default: null },
      'a note': { type: 'string', maxLength: 9, description: 'Shown \x1b[31mbelow.' },
    },
    { required: ['shapes'] },
  );
  const annotations = { readOnlyHint: true, destructiveHint: true };
  const outputSchema = object({ area: { type: 'number' } });
  expect(
    await help(schema, { title: 'Area', description: 'Adds up.', annotations, outputSchema }),
  ).toBe(`t (Area)
  Adds up.

Parameters:
  shapes  object[], required
    either:
      shapes[].kind  string, required
          Choices: "circle"
      shapes[].r  number, required, above 0
    or:
      shapes[].kind  string, required
          Choices: "square"
      shapes[].side  number, required, above 0
  unit  string | null, default null
      Choices: "cm", "in"
  "a note"  string, at most 9 characters
      Shown below.

Output:
  area  number, required

Hints from the server:
  read-only

Example:
  shapes=[{"kind":"circle","r":1}]`);
});

test('an object that holds its like is described once', async () => {
  expect(await help(tree)).toMatch(
    /top.next {2}object \| null, required\n +It has the same.*\n +top.kids {2}object\[\].*\n +It has/,
  );
});

test.for(['properties', 'anyOf', 'allOf'])('references that multiply by %s end', (key) => {
  const level = (depth: number) => {
    const ten = Array.from({ length: 10 }, () => ({ $ref: `#/$defs/${depth + 1}` }));
    return depth === 19 ? string : key === 'properties' ? object({ ...ten }) : { [key]: ten };
  };
  const $defs = { ...Array.from({ length: 20 }, (_, depth) => level(depth)) };
  const schema = object({ deep: { $ref: '#/$defs/0' }, last: string }, { $defs });
  const [[deep, last] = []] = parametersOf(schema);
  expect(last).toEqual({ name: 'last', type: 'string', required: true });
  expect(JSON.stringify(deep)).toContain('too large');
  expect(JSON.stringify([deep, exampleValue(schema, 0)]).length).toBeLessThan(200_000);
});

describe('the example passes the schema after a shell and call have read it', () => {
  test.for(
    Object.entries({
      'a cycle': tree,
      quotes: object({ a: { const: `it's "$HOME" \\ \`id\` !x *` }, b: { const: '~' } }),
      controls: object({ a: { const: 'one\ntwo\x1b[2J\x9b\u202e\0' }, b: { const: ['\x9b'] } }),
      'odd names': object(
        Object.fromEntries(
          ['', '-x', '--json', 'a=b', 'a.b', 'a b', '名', '__proto__'].map((key) => [key, string]),
        ),
      ),
      'a number that would be read as text': object({ a: { type: ['integer', 'string'] } }),
      'a default that breaks the schema': object({ a: { type: 'integer', default: 'ten' } }),
      numbers: object({
        a: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
        b: { type: 'integer', minimum: 11, multipleOf: 5 },
        c: { type: 'integer', exclusiveMaximum: -3 },
      }),
      texts: object({
        a: { type: 'string', minLength: 20 },
        long: { type: 'string', maxLength: 2 },
        c: { type: 'string', format: 'date-time' },
        d: { type: 'string', pattern: '^(?:[A-Z]{2}|x)-\\d{3,}\\.[^a-z]?$' },
        e: { type: 'string', pattern: '^[0-9a-f]+$', minLength: 40 },
      }),
      lists: object({
        a: { type: 'array', items: { enum: [1, 2, 3] }, minItems: 3, uniqueItems: true },
        b: { type: 'array', prefixItems: [string, { type: 'boolean' }], items: false },
      }),
      'alternatives at the top': {
        properties: { id: { type: 'integer' }, name: string },
        oneOf: [{ required: ['id'] }, { required: ['name'] }],
      },
      'merged parts': { allOf: [object({ a: string }), object({ a: { minLength: 3 }, b: {} })] },
    }),
  )('%s', async ([, schema]) => {
    const example = await exampleOf(schema);
    const line = example.words.map(shellWord).join(' ');
    expect(line).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    const words = String(execFileSync('sh', ['-c', `printf '%s\\n' ${line}`])).split('\n');
    const at = words.indexOf('--args');
    const args = parseArgsOption(at < 0 ? undefined : words.splice(at, 2)[1]);
    expect(words.filter((word) => word.startsWith('-'))).toEqual([]);
    assignPairs(args, parsePairs(words.slice(0, -1)), schema);
    expect([example.valid, args]).toEqual([true, example.arguments]);
    expect((await compileSchema(schema, { strict: true }))(args).problems).toBeUndefined();
  });
});

test('an example that the schema refuses is marked', async () => {
  const schema = object({ a: { type: 'string', pattern: '^(?=.*\\d)(?=.*[A-Z]).{8}$' } });
  expect(await exampleOf(schema)).toMatchObject({ valid: false, words: ['a=aaaaaaaa'] });
});
