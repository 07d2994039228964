import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeHeaderValue, encodeHeaderValue } from './headers.js';

test('any text survives a header', () => {
  const survives = (text: string) => {
    const carried = new Headers({ name: encodeHeaderValue(text) }).get('name');
    expect(decodeHeaderValue(carried ?? '')).toBe(text);
  };
  const examples: [string][] = [[''], [' a '], ['\ufeffa'], ['=?base64?YQ==?=']];
  fc.assert(fc.property(fc.string({ unit: 'binary' }), survives), { seed: 1, examples });
});

test.each(['YQ', 'YR==', 'Y Q==', '!!!!'])('the base64 "%s" is refused', (base64) => {
  expect(decodeHeaderValue(`=?base64?${base64}?=`)).toBeUndefined();
});
