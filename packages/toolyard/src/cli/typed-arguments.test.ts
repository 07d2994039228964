import { expect, test } from 'vitest';
import { parsePairs } from './argument-words.js';
import { assignPairs } from './typed-arguments.js';

const schema = {
  type: 'object',
  $defs: { size: { type: 'number' } },
  properties: {
    text: { type: 'string' },
    size: { anyOf: [{ $ref: '#/$defs/size' }, { type: 'null' }] },
    level: { enum: [1, 2, 'max'] },
    names: { type: 'array', items: { type: 'string' } },
    either: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    zip: { $ref: '#/properties/either/anyOf/0' },
    child: { $ref: '#' },
    'a.b': { type: 'string' },
    page: { type: 'object', properties: { number: { type: 'integer' } } },
  },
};

test.for([
  [['text=true'], { text: 'true' }],
  [['text=a=b'], { text: 'a=b' }],
  [['text='], { text: '' }],
  [['size=.5'], { size: 0.5 }],
  [['size=null'], { size: null }],
  [['size='], { size: '' }],
  [['level=2'], { level: 2 }],
  [['names=7'], { names: ['7'] }],
  [['names=1', 'names=2'], { names: ['1', '2'] }],
  [['names=["a","b"]'], { names: ['a', 'b'] }],
  [['zip=1234'], { zip: '1234' }],
  [['child.text=1'], { child: { text: '1' } }],
  [['a.b=1'], { 'a.b': '1' }],
  [['page={"x":1}', 'page.number=02'], { page: { x: 1, number: 2 } }],
  [['__proto__.polluted=1'], JSON.parse('{"__proto__":{"polluted":1}}')],
])('%j is %j', ([words, expected]) => {
  const args = {};
  assignPairs(args, parsePairs(words), schema);
  expect(JSON.stringify(args)).toBe(JSON.stringify(expected));
});
