import { expect, test } from 'vitest';
import { resolveSchemaRef } from './json-pointer.js';

const root = {
  $defs: { 'a/b~c': 1, 'List<Item>': 2, '100%': 3, 'a%20b': 4, text: 'abc' },
  allOf: [5],
};

test.for([
  ['#', root],
  ['#/$defs/a~1b~0c', 1],
  ['#/%24defs/List%3CItem%3E', 2],
  ['#/$defs/100%', 3],
  ['#/$defs/100%25', 3],
  ['#/$defs/a%20b', 4],
  ['#/allOf/0', 5],
  ['#/$defs/constructor', undefined],
  ['#/$defs/text/0', undefined],
  ['other.json#/$defs/text', undefined],
])('%s is resolved', ([reference, target]) => {
  expect(resolveSchemaRef(reference, root)).toBe(target);
});
