import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { jsonNumber, jsonText } from '../../../../test-support/json-numbers.js';
import {
  copyExactNumber,
  exactNumber,
  keepExactNumbers,
  parseJson,
  setExactNumber,
  stringifyJson,
} from './index.js';

const ID = '8123456789012345677';
const NEIGHBOUR = '8123456789012345678';

test('any JSON is read to the values of JSON.parse, and written back digit for digit', () => {
  fc.assert(
    fc.property(jsonText, (text) => {
      const value = parseJson(`[${text}]`);
      expect(value).toStrictEqual(JSON.parse(`[${text}]`));
      expect(stringifyJson(value)).toBe(`[${text}]`);
      expect(stringifyJson(parseJson(stringifyJson(value, null, 2)))).toBe(`[${text}]`);
    }),
    { seed: 53, numRuns: 500 },
  );
});

test('a program can ask for any number as it was written', () => {
  fc.assert(
    fc.property(jsonNumber, (digits) => {
      expect(exactNumber(parseJson(`{ "n" :\t${digits}\r\n}`), 'n')).toBe(digits);
      expect(stringifyJson(setExactNumber({}, 'n', digits))).toBe(`{"n":${digits}}`);
    }),
    { seed: 53, numRuns: 2000 },
  );
});

test.each([
  [`{"n":${ID},"n":${NEIGHBOUR}}`, `{"n":${NEIGHBOUR}}`],
  ['{"n":1.0,"n":1}', '{"n":1}'],
  [`{"__proto__":${ID},"toString":1}`, `{"__proto__":${ID},"toString":1}`],
  [`{"\\u0061":1e400,"2":-0,"1":1e-400}`, '{"1":1e-400,"2":-0,"a":1e400}'],
  ['{"a":{"n":1.0},"a":{"n":1}}', '{"a":{"n":1}}'],
  ['{"a":[{"n":1.0}],"b":2.0,"a":7}', '{"a":7,"b":2.0}'],
  [ID, '8123456789012346000'],
])('%s is written as %s', (text, written) => {
  expect(stringifyJson(parseJson(text))).toBe(written);
});

test('a long list keeps every number', () => {
  const text = `[${Array.from({ length: 10_000 }, (_, index) => `${index}.0`)}]`;
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test('nesting that JSON.parse takes is taken', () => {
  let value = parseJson(`${'['.repeat(50_000)}${ID}${']'.repeat(50_000)}`) as unknown[];
  while (Array.isArray(value[0])) value = value[0];
  expect(exactNumber(value, 0)).toBe(ID);
});

test('a member that is changed loses its digits, and nothing shows on the object', () => {
  const value = parseJson(`{"a":${ID},"b":${ID},"c":${ID}}`) as Record<string, unknown>;
  Object.assign(value, { a: 7, b: 'seven' });
  expect(stringifyJson(value)).toBe(`{"a":7,"b":"seven","c":${ID}}`);
  expect([exactNumber(value, 'a'), exactNumber(value, 'b')]).toEqual(['7', undefined]);
  expect(exactNumber(undefined, 'a')).toBeUndefined();
  expect(Reflect.ownKeys(value)).toEqual(['a', 'b', 'c']);
});

test('setExactNumber takes a bigint, replaces older digits and refuses what is no number', () => {
  const value = setExactNumber({}, 'id', BigInt(ID));
  expect(stringifyJson(value)).toBe(`{"id":${ID}}`);
  setExactNumber(value, 'id', '8123456789012346000');
  expect(stringifyJson(value)).toBe('{"id":8123456789012346000}');
  for (const text of ['', '01', '1,"admin":true', 'NaN', '1\n'])
    expect(() => setExactNumber({}, 'id', text)).toThrow('needs a JSON number');
});

test('what JSON.stringify refuses is refused', () => {
  const loop = setExactNumber<Record<string, unknown>>({}, 'id', ID);
  loop.self = loop;
  expect(() => stringifyJson(loop)).toThrow(/circular/);
});

test('a copy gets the digits, but an item that moved never gets those of another', () => {
  const text = `{"rows":[{"id":9007199254740993},{"id":9007199254740992}],"ids":[${ID},${NEIGHBOUR}]}`;
  const value = parseJson(text) as { rows: object[]; ids: number[] };
  expect(stringifyJson(keepExactNumbers(value, structuredClone(value)))).toBe(text);
  const moved = { rows: value.rows.toReversed(), ids: value.ids.slice(1) };
  expect(stringifyJson(keepExactNumbers(value, moved))).toBe(
    '{"rows":[{"id":9007199254740992},{"id":9007199254740993}],"ids":[8123456789012346000]}',
  );
});

test('beside an exact number, everything else is written as JSON.stringify writes it', () => {
  const anything = fc.anything({
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  const shouting = (_key: string, value: unknown) =>
    typeof value === 'string' ? value.toUpperCase() : value;
  const replacers = fc.constantFrom(undefined, shouting);
  fc.assert(
    fc.property(anything, replacers, fc.nat(4), (other, replacer, indent) => {
      const value = setExactNumber({ other, again: other, run() {} }, 'n', '7.50');
      expect(stringifyJson(value, replacer, indent)).toBe(
        JSON.stringify(value, replacer, indent).replace(/7\.5(\s*\})$/, '7.50$1'),
      );
    }),
    { seed: 53, numRuns: 300 },
  );
});

test('a single member that is moved keeps its digits, unless it has changed', () => {
  const from = setExactNumber({ id: 0 }, 'id', ID);
  expect(stringifyJson(copyExactNumber(from, 'id', { to: from.id }, 'to'))).toBe(`{"to":${ID}}`);
  expect(stringifyJson(copyExactNumber(from, 'id', { id: 1 }))).toBe('{"id":1}');
});

test('past the bound on short numbers that is said, and no number changes its value', () => {
  const onInexact = vi.fn();
  const rows = '[1.0],'.repeat(100_000);
  const value = parseJson(`[${rows}[2.0],[${ID}],[1e400]]`, { onInexact }) as unknown[];
  expect(stringifyJson(value.slice(-4))).toBe(`[[1.0],[2],[${ID}],[1e400]]`);
  expect(onInexact).toHaveBeenCalledOnce();
});

test('a frozen copy gets digits too', () => {
  const copy = keepExactNumbers(parseJson(`{"n":${ID}}`), Object.freeze({ n: Number(ID) }));
  expect(stringifyJson(copy)).toBe(`{"n":${ID}}`);
});
