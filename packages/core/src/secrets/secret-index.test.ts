import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SecretIndex } from './secret-index.js';

test.each([10, 300])('among %i secrets it finds those in a text, the longest first', (count) => {
  const unit = fc.constantFrom('a', 'b', 'c', '😀');
  const secret = fc.string({ unit, minLength: 4, maxLength: 7 });
  const secrets = fc.uniqueArray(secret, { minLength: count, maxLength: count });
  const finds = (all: string[], middle: string) => {
    const text = all[0] + middle + all[1];
    const found = new SecretIndex(all, 4).within(text);
    expect(found.toSorted()).toEqual(all.filter((one) => text.includes(one)).sort());
    expect(found).toEqual(found.toSorted((a, b) => b.length - a.length));
  };
  fc.assert(fc.property(secrets, fc.string({ unit }), finds), { seed: 1, numRuns: 30 });
});
