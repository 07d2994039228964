import type { JsonObject } from '@toolyard/core';

/** A tool's input schema, with arguments that its type must take and others that it must refuse. */
export interface Case {
  schema: JsonObject;
  takes: unknown[];
  refuses?: unknown[];
}

const string = { type: 'string' };
const number = { type: 'number' };
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const range = (length: number) => Array.from({ length }, (_, index) => index);
const DRAFT_07 = { $schema: 'http://json-schema.org/draft-07/schema#' };

export function object(properties: JsonObject, more: JsonObject = {}): JsonObject {
  return { type: 'object', properties, required: Object.keys(properties), ...more };
}

/** A case about the one argument `v`. */
function about(schema: unknown, takes: unknown[], refuses: unknown[] = [], more = {}): Case {
  const wrap = (v: unknown) => ({ v });
  return {
    schema: object({ v: schema }, more),
    takes: takes.map(wrap),
    refuses: refuses.map(wrap),
  };
}

/** Definitions `d0` to `dN`, each made of the one before it. */
function ladder(length: number, step: (previous: JsonObject) => unknown) {
  const steps = range(length).map((index) => [`d${index + 1}`, step(ref(`d${index}`))]);
  return { $defs: { d0: string, ...Object.fromEntries(steps) } };
}

function nested(depth: number, wrap: (inner: unknown) => unknown): unknown {
  return range(depth).reduce<unknown>(wrap, string);
}

const tree = (leaf: JsonObject) => ({
  $defs: { Node: object({ leaf, kids: { type: 'array', items: ref('Node') } }) },
});
const listOfA = { type: 'array', items: ref('A') };
const ODD_NAMES = ['a-b', '', '1', 'new', 'class', '名', 'a"b\\', 'x\u2028y', '*/', 'readonly'];
const ODD_TEXT = 'a */ b *\0/ c\u2028*/\r\n/ `${d}` \ud800\n@ts-expect-error';

export const CASES: Record<string, Case> = {
  tree: about(
    ref('Node'),
    [{ leaf: 'a', kids: [{ leaf: 'b', kids: [] }] }],
    [{ leaf: 'a', kids: [{ leaf: 1, kids: [] }] }],
    tree(string),
  ),
  'tree-': about(ref('Node'), [{ leaf: 1, kids: [] }], [{ leaf: 'a', kids: [] }], tree(number)),
  root_cycle: {
    schema: object({ next: { $ref: '#' }, n: number }, { required: ['n'] }),
    takes: [{ n: 1, next: { n: 2 } }],
    refuses: [{ n: 1, next: {} }],
  },
  alias_cycles: about({ anyOf: [ref('A'), ref('C')] }, ['a'], [], {
    $defs: { A: ref('B'), B: { anyOf: [string, ref('A')] }, C: ref('C') },
  }),
  cycle_first_met_in_a_member: about(ref('A'), ['a'], [], {
    $defs: { A: { anyOf: [object({ b: ref('B') }), ref('B')] }, B: { anyOf: [string, ref('A')] } },
  }),
  json: about(ref('Promise'), [{ a: [1, { b: 2 }] }], [{ a: ['x'] }], {
    $defs: {
      Promise: {
        anyOf: [
          number,
          { type: 'array', items: ref('Promise') },
          { type: 'object', additionalProperties: ref('Promise') },
        ],
      },
    },
  }),
  cycle_in_a_tuple: about(ref('A'), [[[[]], [1]]], [['']], {
    $defs: { A: { anyOf: [number, { type: 'array', prefixItems: [listOfA], items: listOfA }] } },
  }),
  lost_references: {
    schema: object({
      a: ref('gone'),
      b: { $ref: 'other.json#/x' },
      c: { $ref: '#/%' },
      d: { $ref: 1 },
      e: { $ref: '#/constructor' },
    }),
    takes: [{ a: 1, b: 1, c: 1, d: 1, e: 1 }],
  },
  lost_base: about({ allOf: [ref('gone'), object({ a: string })] }, [{ a: '', b: 1 }], [{ a: 1 }]),
  escaped_pointer: about({ $ref: '#/$defs/a~1b%20c' }, [1], [''], { $defs: { 'a/b c': number } }),
  own_id: about({ $id: 'inner', $defs: { A: number }, ...ref('A') }, [1], [''], {
    $defs: { A: string },
  }),
  old_siblings: about({ ...ref('A'), type: 'string' }, [1], [''], {
    ...DRAFT_07,
    $defs: { A: number },
  }),
  odd_names: {
    schema: object(
      Object.fromEntries(ODD_NAMES.map((name) => [name, { ...number, description: ODD_TEXT }])),
    ),
    takes: [Object.fromEntries(ODD_NAMES.map((name) => [name, 1]))],
    refuses: [{}],
  },
  odd_comments: about(
    { ...string, description: '@ts-expect-error', default: '*/', pattern: '^a*/$' },
    [''],
  ),
  inherited_names: {
    schema: object({ constructor: string, valueOf: number, toString: string }, { required: [] }),
    takes: [{}, { constructor: '' }],
    refuses: [{ valueOf: '' }],
  },
  new: { schema: object({}), takes: [{}, { more: 1 }], refuses: [1] },
  closed: { schema: object({}, { additionalProperties: false }), takes: [{}], refuses: [{ a: 1 }] },
  enums: about(
    { enum: ['a\u2028"', -1.5, 1e21, true, null, [1]] },
    ['a\u2028"', -1.5, 1e21, true, null, [1]],
    ['b', 2, false],
  ),
  consts: about(
    { oneOf: [{ const: 0 }, { const: null }, { const: { a: 1 } }] },
    [0, null, { a: 1 }],
    [1],
  ),
  tagged: about(
    {
      oneOf: [object({ is: { const: 'a' }, a: string }), object({ is: { const: 'b' }, b: number })],
    },
    [{ is: 'b', b: 1 }],
    [{ is: 'a', b: 1 }],
  ),
  all_of: about(
    { allOf: [{ properties: { a: string } }, object({ b: number })] },
    [{ a: '', b: 1 }],
    [{ a: '' }, ''],
  ),
  either_member: {
    schema: object(
      { a: string, b: string },
      { required: [], anyOf: [{ required: ['a'] }, { required: ['b'] }] },
    ),
    takes: [{ a: '' }, { b: '' }],
    refuses: [{}, { a: 1 }],
  },
  conditional: about(
    object({ a: string }, { if: true, else: object({ b: number }) }),
    [{ a: '', b: 1 }],
    [{}],
  ),
  untyped: about(
    { properties: { a: string }, items: number },
    ['', null, [1], { a: '' }],
    [{ a: 1 }, ['']],
  ),
  tuple: about(
    {
      type: 'array',
      prefixItems: [string, { type: ['number', 'null'] }],
      minItems: 1,
      items: false,
    },
    [[''], ['', null]],
    [[], [1], ['', 1, 1]],
  ),
  old_tuple: about(
    { type: 'array', items: [string], additionalItems: number },
    [[], ['', 1, 2]],
    [['', '']],
    DRAFT_07,
  ),
  nullable: about({ type: 'string', enum: ['a'], nullable: true }, ['a', null], ['b']),
  indexed: about(
    object(
      { a: string, b: { type: 'boolean' } },
      { required: ['a'], additionalProperties: number },
    ),
    [{ a: '', c: 1 }],
    [{ a: '', c: null }],
  ),
  patterned: about(
    { type: 'object', patternProperties: { '^x': number }, additionalProperties: false },
    [{ x: 1 }],
    [{ x: '' }],
  ),
  booleans: {
    schema: object({ a: true, b: false }, { required: ['a', 'c'] }),
    takes: [{ a: 1, c: 1 }],
    refuses: [{ a: 1, b: 1, c: 1 }, { a: 1 }],
  },
  sloppy: {
    schema: object({
      a: { type: 'str', description: 7 },
      b: 'string',
      c: null,
      d: { type: 'object', properties: [], required: true },
      e: { type: [], enum: [], anyOf: [], allOf: {} },
      f: { type: 'array', items: 'string' },
    }),
    takes: [{ a: 1, b: 1, c: 1, d: { x: 1 }, e: 1, f: [1] }],
  },
  deep_members: about(
    nested(5000, (inner) => object({ v: inner }, { required: [] })),
    [{ v: { v: {} } }],
    [{ v: 1 }],
  ),
  deep_unions: about(
    nested(5000, (inner) => ({ anyOf: [inner, number] })),
    ['', 1],
  ),
  doubling_members: about(
    ref('d60'),
    [{ a: { b: {} } }],
    [{ a: 1 }],
    ladder(60, (d) => object({ a: d, b: d }, { required: [] })),
  ),
  doubling_parts: about(
    ref('d60'),
    [''],
    [],
    ladder(60, (d) => ({ allOf: [d, { anyOf: [d, number] }] })),
  ),
  long_chain: about(
    { anyOf: range(2000).map((index) => ref(`d${index}`)) },
    [''],
    [],
    ladder(2000, (d) => d),
  ),
  multiplying: about(
    {
      allOf: range(20).map((n) => ({
        anyOf: [object({ [`a${n}`]: string }), object({ [`b${n}`]: string })],
      })),
    },
    [Object.fromEntries(range(20).map((n) => [`a${n}`, '']))],
    [''],
  ),
  huge_enum: about({ type: 'number', enum: range(50_000) }, [49_999], ['']),
};
