import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { JsonObject } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { outcome, text, yard } from '../../test/yard.js';
import { compileSchema } from '../index.js';
import { validation } from './validation.js';

const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const object = (properties: JsonObject, more = {}) => ({ type: 'object', properties, ...more });

async function withSchemas(schemas: Record<string, JsonObject>) {
  const run = (args: JsonObject) => text(JSON.stringify(args));
  const tools = Object.entries(schemas).map(([name, inputSchema]) => [name, { inputSchema, run }]);
  const made = await yard({ middleware: [validation()] }, { x: Object.fromEntries(tools) });
  const call = (name: string, args: JsonObject) => made.manager.callTool(`x__${name}`, args);
  return { ...made, call };
}

test('a refusal names each field and quotes no value', async () => {
  const items = { type: 'array', items: object({ kind: { enum: ['a', 'b'] } }) };
  const { call } = await withSchemas({
    t: object({ items }, { required: ['id'], additionalProperties: false }),
  });
  await expect(call('t', { items: [{ kind: 'private' }], extra: 1 })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
    message:
      'Invalid arguments for x__t: id is required; extra is not allowed; items[0].kind must be one of ["a","b"].',
  });
});

test('a refusal does not say that an optional argument must be null', async () => {
  const address = { anyOf: [object({}, { required: ['street'] }), { type: 'null' }] };
  const { call } = await withSchemas({ t: object({ address, nothing: { type: 'null' } }) });
  await expect(call('t', { address: {}, nothing: 1 })).rejects.toThrow(
    'address.street is required; address must match a schema in anyOf; nothing must be null.',
  );
});

test('arguments arrive as given, with no default added and no type converted', async () => {
  const { call } = await withSchemas({ t: object({ n: { type: 'number', default: 3 } }) });
  expect(await call('t', { other: 1 })).toEqual(text('{"other":1}'));
  expect(await outcome(call('t', { n: '3' }))).toBe('INVALID_ARGUMENTS');
});

test("slow checks do not run back to back, so another caller's call gets in between", async () => {
  const { manager, call } = await withSchemas({ t: object({ s: { pattern: '^(a+)+$' } }) });
  await call('t', { s: 'a' });
  let refused = 0;
  const hostile = [1, 2, 3].map(() =>
    outcome(call('t', { s: `${'a'.repeat(40)}!` })).finally(() => refused++),
  );
  await nextTurn();
  await manager.callTool('x__t', { s: 'a' }, { caller: { id: 'bo' } });
  expect(refused).toBeLessThan(3);
  expect(await Promise.all(hostile)).toEqual(Array(3).fill('INVALID_ARGUMENTS'));
});

test('each schema is read by its dialect', async () => {
  const prefix = { p: { prefixItems: [{ type: 'string' }] } };
  const tuple = { p: { items: [{ type: 'string' }] } };
  const sibling = { p: { $ref: '#/definitions/any', minItems: 2 } };
  const definitions = { any: {} };
  const cases: [JsonObject, string][] = [
    [object(prefix), 'INVALID_ARGUMENTS'],
    [object(prefix, { $schema: DRAFT_07 }), 'ok'],
    [object(tuple, { $schema: DRAFT_07 }), 'INVALID_ARGUMENTS'],
    [object(tuple), 'INVALID_ARGUMENTS'],
    [object(sibling, { definitions }), 'INVALID_ARGUMENTS'],
    [object(sibling, { definitions, $schema: DRAFT_07 }), 'ok'],
    [object(prefix, { $async: true }), 'INVALID_ARGUMENTS'],
  ];
  const { call, warnings } = await withSchemas(
    Object.fromEntries(cases.map(([schema], index) => [`t${index}`, schema])),
  );
  const outcomes = cases.map((_, index) => outcome(call(`t${index}`, { p: [1] })));
  expect(await Promise.all(outcomes)).toEqual(cases.map(([, expected]) => expected));
  expect(warnings).toEqual([]);
});

test('a schema that cannot be used leaves only its tool unchecked, and nothing is fetched', async () => {
  let fetched = 0;
  const server = createServer((_, response) => response.end(`{"n":${++fetched}}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const $ref = `http://127.0.0.1:${(server.address() as AddressInfo).port}/schema.json`;
  const { call, warnings } = await withSchemas({
    remote: object({ p: { $ref } }),
    typo: object({ p: { type: 'strng' } }),
    endless: object({}, { allOf: [{ $ref: '#' }] }),
    sound: object({ p: { type: 'string' } }),
  });
  const names = ['remote', 'remote', 'typo', 'endless', 'endless', 'sound'];
  const outcomes = await Promise.all(names.map((name) => outcome(call(name, { p: 1 }))));
  expect(outcomes).toEqual(['ok', 'ok', 'ok', 'ok', 'ok', 'INVALID_ARGUMENTS']);
  expect(warnings.filter((warning) => warning.includes('go unchecked'))).toHaveLength(3);
  expect(fetched).toBe(0);
});

test('two schemas with one $id each keep their own meaning', async () => {
  const of = (type: string) => object({ p: { type } }, { $id: 'urn:example:input' });
  const { call } = await withSchemas({ a: of('string'), b: of('number') });
  expect(await outcome(call('a', { p: 1 }))).toBe('INVALID_ARGUMENTS');
  expect(await outcome(call('b', { p: 1 }))).toBe('ok');
  expect(await outcome(call('b', { p: '' }))).toBe('INVALID_ARGUMENTS');
});

test('arguments that overflow a recursive schema do not switch its check off', async () => {
  const { call } = await withSchemas({ tree: object({ child: { $ref: '#' } }) });
  const loop: JsonObject = {};
  loop.child = loop;
  expect(await outcome(call('tree', loop))).toBe('INVALID_ARGUMENTS');
  expect(await outcome(call('tree', { child: 1 }))).toBe('INVALID_ARGUMENTS');
});

test('sound values pass despite inherited names, loose patterns, formats and decimals', async () => {
  const check = await compileSchema(
    object({
      constructor: { type: 'string' },
      slug: { pattern: '^[a-z]\\_\\d$' },
      when: { format: 'made-up' },
      price: { multipleOf: 0.01 },
    }),
  );
  expect(check({ slug: 'a_1', when: 'now', price: 19.99 }).problems).toBeUndefined();
  expect(check({ slug: 'a-1' }).problems?.[0]?.field).toBe('slug');
});

test('compileSchema fills in the defaults of a copy before it decides a condition', async () => {
  const schema = {
    ...object({ mode: { $ref: '#/$defs/mode' }, list: { items: object({ n: { default: 1 } }) } }),
    $defs: { mode: { default: 'fast' } },
    anyOf: [{ required: ['mode'] }],
  };
  const check = await compileSchema(schema, { defaults: true });
  const input = { list: [{}, { n: 2 }] };
  expect(check(input)).toEqual({ value: { mode: 'fast', list: [{ n: 1 }, { n: 2 }] } });
  expect(input).toEqual({ list: [{}, { n: 2 }] });
});

test('a schema that would take years to check costs only its own validation', async () => {
  const $defs = { level0: { type: 'number' } };
  for (let level = 1; level <= 60; level++) {
    const below = { $ref: `#/$defs/level${level - 1}` };
    $defs[`level${level}`] = { allOf: [below, below] };
  }
  const { call, manager } = await withSchemas({
    pattern: object({ value: { type: 'string', pattern: '^(a+)+$' } }),
    web: object({ value: { $ref: '#/$defs/level60' } }, { $defs }),
  });
  const warnings = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  await expect(call('pattern', { value: 'b' })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
  });
  expect(await outcome(call('pattern', { value: `${'a'.repeat(80)}!` }))).toBe('INVALID_ARGUMENTS');
  expect((await call('web', { value: 1 })).isError).toBeUndefined();
  expect(warnings).toEqual([expect.stringMatching(/x__web.*took over/)]);
});
