import type { JsonObject } from '@toolyard/core';
import { expect, test } from 'vitest';
import { breakingChanges } from './breaking-changes.js';
import { compilePruner } from './pruner.js';

const of = (a: JsonObject, more = {}) => ({ type: 'object', properties: { a }, ...more });
const text = { type: 'string' };
const tree = (leaf: JsonObject) => ({ properties: { leaf, children: { items: { $ref: '#' } } } });

test.each([
  ['input', of(text), of(text, { required: ['a'] }), /input\.a is now required/],
  ['input', of(text), of({ type: 'number' }), /input\.a changes type/],
  ['input', of({ enum: [1, 2] }), of({ enum: [1] }), /enum/],
  ['input', of({ maximum: 9 }), of({ maximum: 5 }), /maximum from 9 to 5/],
  ['input', of(of(text)), of(of({ ...text, pattern: '^x' })), /input\.a\.a changes pattern/],
  ['input', tree(text), tree({ type: 'number' }), /input\.leaf/],
  ['output', of(text), { type: 'object', properties: {} }, /output\.a is removed/],
  ['output', of(text, { required: ['a'] }), of(text), /no longer always present/],
  ['output', of({ type: 'integer' }), of({ type: 'number' }), /type/],
  ['output', of({ items: text }), of({ items: { type: 'number' } }), /output\.a\[\]/],
])('a change of %s breaks old callers (%#)', (side, before, after, reason) => {
  const changes = breakingChanges({ input: {}, [side]: before }, { input: {}, [side]: after });
  expect(changes.join()).toMatch(reason);
});

test.each([
  ['input', { type: 'object' }, of(text)],
  ['input', of(text), of({ ...text, default: '' }, { required: ['a'] })],
  ['input', of({ type: 'integer', enum: [1] }), of({ type: 'number', description: 'Any.' })],
  ['input', of(text), of({ anyOf: [text, { type: 'null' }] })],
  ['input', tree(text), tree(text)],
  ['output', { type: 'object' }, of(text, { required: ['a'] })],
  ['output', of({ enum: [1, 2] }), of({ enum: [1] })],
])('a change of %s is safe (%#)', (side, before, after) => {
  expect(breakingChanges({ input: {}, [side]: before }, { input: {}, [side]: after })).toEqual([]);
});

test('pruning keeps what any branch declares, and open objects whole', () => {
  const value = { a: [{ a: 'x', b: 1 }], b: { any: 1 }, c: { a: 'x', more: 1 }, d: 1 };
  compilePruner({
    allOf: [of({ items: { $ref: '#/$defs/item' } }), { properties: { b: { type: 'object' } } }],
    properties: { c: of(text, { additionalProperties: true }) },
    $defs: { item: of(text) },
  })(value);
  expect(value).toEqual({ a: [{ a: 'x' }], b: { any: 1 }, c: { a: 'x', more: 1 } });
});
