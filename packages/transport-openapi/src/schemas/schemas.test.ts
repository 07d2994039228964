import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringifyJson } from '@toolyard/core/json';
import { compileSchema } from '@toolyard/sdk/schema';
import { expect, test } from 'vitest';
import { posting, startApi, startManager } from '../../test/api.js';

const ref = (name: string | number) => ({ $ref: `#/components/schemas/${name}` });
const string = { type: 'string' };

async function inputOf(schemas: object) {
  const paths = { '/': posting('save', 'application/json', ref('Root')) };
  const api = await startApi(paths, { more: { components: { schemas } } });
  const schema = await api.schemaOf('save');
  const check = await compileSchema(schema);
  return { schema, warnings: api.warnings, accepts: (args: object) => !check(args).problems };
}

test('merges allOf, leaves out what is read-only, and says nullable as JSON Schema does', async () => {
  const { schema, accepts } = await inputOf({
    Id: { ...string, readOnly: true },
    Colour: { ...string, enum: ['red'], 'x-go-type': 'Colour' },
    Base: {
      type: 'object',
      additionalProperties: false,
      properties: { id: ref('Id'), name: { ...string, example: 'Rex' } },
    },
    Root: {
      allOf: [
        ref('Base'),
        {
          required: ['id', 'name'],
          properties: {
            name: { maxLength: 3 },
            colour: { allOf: [ref('Colour')], nullable: true, description: 'Of its coat' },
            age: { type: 'integer', minimum: 0, exclusiveMinimum: true, required: true },
            either: { oneOf: [string, { minLength: 1 }], nullable: true },
          },
        },
      ],
    },
  });
  expect(schema).toEqual({
    type: 'object',
    required: ['name'],
    additionalProperties: false,
    properties: {
      name: { ...string, maxLength: 3, examples: ['Rex'] },
      colour: { type: ['string', 'null'], enum: ['red', null], description: 'Of its coat' },
      age: { type: 'integer', exclusiveMinimum: 0 },
      either: { anyOf: [{ anyOf: [string, { minLength: 1 }] }, { type: 'null' }] },
    },
  });
  expect(accepts({ name: 'Rex', colour: null, either: 'both' })).toBe(true);
});

test('keeps cycles as references that a validator follows', async () => {
  const { accepts, warnings } = await inputOf({
    Root: {
      properties: {
        name: string,
        parent: { allOf: [ref('Root')], nullable: true },
        pets: { items: ref('Pet') },
        loop: ref('Loop'),
        lost: ref('Lost'),
      },
    },
    Pet: {
      allOf: [
        ref('Root'),
        {
          properties: {
            legs: { type: 'integer' },
            twin: { allOf: [ref('Pet'), { required: ['legs'] }] },
          },
        },
      ],
    },
    Loop: ref('Loop'),
  });
  expect(
    accepts({ parent: { parent: null, pets: [{ twin: { legs: 4 } }] }, loop: 1, lost: 1 }),
  ).toBe(true);
  expect(accepts({ parent: { parent: { name: 1 } } })).toBe(false);
  expect(accepts({ pets: [{ twin: { legs: 4, twin: {} } }] })).toBe(false);
  expect(warnings).toEqual([expect.stringContaining('"#/components/schemas/Lost" leads nowhere')]);
});

test("a type that redeclares its parent's recursive members stays small", async () => {
  const family = (name: string) => ({
    parent: ref(name),
    next: ref(name),
    previous: ref(name),
    children: { type: 'array', items: ref(name) },
  });
  const { schema, accepts } = await inputOf({
    Node: { properties: { ...family('Node'), id: string } },
    Root: { allOf: [ref('Node'), { properties: { ...family('Root'), name: string } }] },
  });
  expect(JSON.stringify(schema).length).toBeLessThan(10_000);
  expect(accepts({ parent: { next: { id: 'a', name: 'b' } } })).toBe(true);
  expect(accepts({ parent: { next: { id: 1 } } })).toBe(false);
  expect(accepts({ parent: { next: { name: 1 } } })).toBe(false);
});

test('bounds a chain of references that is long and doubles at each step', async () => {
  const link = (next: number) => ({ properties: { a: ref(next), b: ref(next) } });
  const chain = Array.from({ length: 5000 }, (_, index) => link(index + 1));
  const paths = { '/': posting('save', 'application/json', ref(0)) };
  const api = await startApi(paths, { more: { components: { schemas: { ...chain } } } });
  const text = JSON.stringify(await api.schemaOf('save'));
  expect(text.length).toBeLessThan(100_000);
  expect(text).toContain('too large');
});

test('keeps the digits of long bounds and choices', async () => {
  const { manager, folder, add } = startManager();
  const schema = '{"maximum":9223372036854775807,"enum":[8123456789012345677],"nullable":true}';
  const paths = `{"/":{"get":{"parameters":[{"name":"id","in":"query","description":"d","schema":${schema}}]}}}`;
  writeFileSync(join(folder, 'api.json'), `{"openapi":"3.0.0","paths":${paths}}`);
  await add({ spec: 'api.json', uri: 'http://127.0.0.1' });
  expect(stringifyJson(await manager.listTools())).toContain(
    '"maximum":9223372036854775807,"enum":[8123456789012345677,null]',
  );
});

test('a type may extend the union that it is a member of', async () => {
  const member = (kind: string, own: object) => ({
    allOf: [ref('Pet'), { properties: { kind: { const: kind }, ...own } }],
  });
  const { accepts } = await inputOf({
    Root: { properties: { pet: ref('Pet'), cat: ref('Cat') } },
    Pet: { required: ['kind'], oneOf: [ref('Cat'), ref('Canine')] },
    Canine: { anyOf: [ref('Dog')] },
    Cat: member('cat', { lives: { type: 'integer' } }),
    Dog: member('dog', { bark: string }),
  });
  expect(accepts({ pet: { kind: 'dog', bark: 'wuff' }, cat: { kind: 'cat' } })).toBe(true);
  expect(accepts({ pet: { kind: 'cat', lives: 'nine' } })).toBe(false);
  expect(accepts({ cat: { kind: 'dog' } })).toBe(false);
  expect(accepts({ cat: {} })).toBe(false);
});

test('keywords that belong together are not paired with those of another part', async () => {
  const when = (kind: string) => ({ properties: { kind: { const: kind } } });
  const { accepts } = await inputOf({
    Root: {
      properties: {
        payment: {
          allOf: [
            // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
            { if: when('card'), then: { required: ['number'] } },
            { if: when('cash'), else: { required: ['account'] } },
          ],
        },
        count: { allOf: [{ minimum: 1 }, { minimum: 0, exclusiveMinimum: true }] },
        row: { allOf: [{ prefixItems: [string] }, { items: { maxLength: 1 } }] },
      },
    },
  });
  expect(accepts({ payment: { kind: 'cash' } })).toBe(true);
  expect(accepts({ payment: { kind: 'card', number: 1 } })).toBe(false);
  expect(accepts({ count: 1 })).toBe(true);
  expect(accepts({ row: ['long'] })).toBe(false);
});
