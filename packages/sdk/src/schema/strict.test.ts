import { expect, test } from 'vitest';
import { compileSchema } from './compile-schema.js';

test.for([
  [{ format: 'date-time' }, '2025-01-02T03:04:05'],
  [{ multipleOf: 0.01 }, 19.99],
  [{ properties: { constructor: { type: 'string' } } }, {}],
] as const)('only a strict check of %j refuses its value', async ([schema, value]) => {
  expect((await compileSchema(schema))(value).problems).toBeUndefined();
  expect((await compileSchema(schema, { strict: true }))(value).problems).toHaveLength(1);
});

test('a strict check of a URL that backtracks is stopped', async () => {
  const check = await compileSchema({ format: 'url' }, { strict: true });
  expect(() => check(`http://${'a:'.repeat(40_000)} `)).toThrow(/took over/);
});
