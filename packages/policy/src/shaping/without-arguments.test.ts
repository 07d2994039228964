import type { JsonObject } from '@toolyard/core';
import { compileArgumentCheck } from '@toolyard/sdk/schema';
import { expect, test } from 'vitest';
import { withoutArguments } from './without-arguments.js';

const string = { type: 'string' };
const shaped = (schema: JsonObject) =>
  withoutArguments(schema, ['repo', 'debug'], { repo: 'shop' });
const args = { properties: { repo: string, title: string }, required: ['repo', 'title'] };
const left = { properties: { title: string }, required: ['title'] };

test.for<[string, JsonObject, JsonObject]>([
  [
    'a closed object',
    { ...args, additionalProperties: false, examples: [{ repo: 'a', title: 'b' }] },
    { ...left, additionalProperties: false, examples: [{ title: 'b' }] },
  ],
  ['a reference at the root', { $ref: '#/$defs/a', $defs: { a: args } }, left],
  ['allOf', { allOf: [{ $ref: '#/definitions/a' }], definitions: { a: args } }, { allOf: [left] }],
  [
    'a reference to the argument',
    { properties: { repo: string, fork: { $ref: '#/properties/repo' } } },
    { properties: { fork: { $ref: '#/$defs/shared1' } }, $defs: { shared1: string } },
  ],
  [
    'a definition that only the argument used',
    {
      properties: { debug: { $ref: '#/$defs/a' }, title: { $ref: '#/$defs/b' } },
      $defs: { a: { type: 'boolean' }, b: { $ref: '#/$defs/c' }, c: string },
    },
    {
      properties: { title: { $ref: '#/$defs/b' } },
      $defs: { b: { $ref: '#/$defs/c' }, c: string },
    },
  ],
  [
    'alternatives that the argument tells apart',
    {
      oneOf: [
        { properties: { repo: { const: 'shop' }, title: string } },
        { properties: { repo: { const: 'blog' } } },
        { required: ['debug'] },
      ],
    },
    { anyOf: [{ properties: { title: string } }] },
  ],
  [
    'conditions',
    { if: { required: ['debug'] }, else: false, not: { required: ['debug'] }, minProperties: 2 },
    { minProperties: 1 },
  ],
  [
    'dependencies',
    { dependentRequired: { repo: ['title'], body: ['repo', 'title'] } },
    { dependentRequired: { body: ['title'] }, allOf: [{ required: ['title'] }] },
  ],
])('removes the arguments from %s', ([, schema, expected]) => {
  const before = structuredClone(schema);
  expect(shaped(schema)).toEqual(expected);
  expect(schema).toEqual(before);
});

const checkOf = (schema: JsonObject) =>
  compileArgumentCheck(schema, (cause) => expect.unreachable(String(cause)));

test.for(['#', '#/$defs/a'])('a nested value described by %s keeps its members', async ($ref) => {
  const node = { ...args, properties: { ...args.properties, child: { $ref } } };
  const check = await checkOf(shaped($ref === '#' ? node : { $ref, $defs: { a: node } }));
  expect(check({ title: 'a', child: { title: 'b', repo: 'c' } })).toEqual([]);
  expect(check({ title: 'a', child: { title: 'b' } })).toHaveLength(1);
});
