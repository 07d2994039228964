import { expect, test } from 'vitest';
import { compileArgumentCheck, compileSchema } from './index.js';

test('a parameter named like a member of every object may be left out', async () => {
  const schema = { properties: { constructor: { type: 'string' } } };
  const check = await compileArgumentCheck(schema, expect.unreachable);
  expect(check({})).toEqual([]);
  expect(check({ constructor: 1 })).toEqual([
    { field: 'constructor', message: 'constructor must be string' },
  ]);
});

test('a schema that never finishes checking leaves the judging to the tool', async () => {
  const causes: unknown[] = [];
  const check = await compileArgumentCheck({ allOf: [{ $ref: '#' }] }, (cause) =>
    causes.push(cause),
  );
  expect([check({}), check({})]).toEqual([[], []]);
  expect(causes).toHaveLength(1);
});

test('compileSchema refuses the flags of draft 4, so that no client is shown them', async () => {
  await expect(compileSchema({ minimum: 0, exclusiveMinimum: true })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
  });
});

test('the defaults of an alternative that does not apply are not filled in', async () => {
  const other = { properties: { kind: { const: 'a' }, size: { default: 1 } } };
  const schema = { anyOf: [{ $ref: '#/$defs/other' }, {}], $defs: { other } };
  const check = await compileSchema(schema, { defaults: true });
  expect(check({ kind: 'b' })).toEqual({ value: { kind: 'b' } });
});

test.for([
  [19.99, 0.01, true],
  [1234567890123.13, 0.01, true],
  [98765.4321987, 1e-7, true],
  [0.1 + 0.2, 0.1, true],
  [19.995, 0.01, false],
  [1234567890.125, 0.01, false],
  [7, 2, false],
  [2 ** 20 + 1, 2 ** 20, false],
] as const)('that %d is a multiple of %d is %s', async ([n, multipleOf, passes]) => {
  const schema = { type: 'object', properties: { n: { multipleOf } } };
  const check = await compileArgumentCheck(schema, () => expect.unreachable());
  expect(check({ n }).map(({ message }) => message)).toEqual(
    passes ? [] : [`n must be multiple of ${multipleOf}`],
  );
});
