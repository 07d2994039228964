import type { JsonObject } from '@toolyard/core';
import { expect, test } from 'vitest';
import { managerOf, type Sketch } from '../test/tools.js';
import { createPlan, drawPlan, type Plan } from './index.js';

const plan = async (tools: Record<string, Sketch>, targets: string[], inputs?: JsonObject) =>
  createPlan(await managerOf(tools), { targets: targets.map((name) => `x__${name}`), inputs });
const order = ({ steps }: Plan) => steps.map(({ tool }) => tool.slice(3));
const orders: Sketch = { takes: { user_id: 'number' } };
const find: Sketch = { takes: { email: 'string' }, gives: { userId: 'integer' } };
const email = { email: 'a@example.com' };

test('orders declared and inferred links, and draws them', async () => {
  const made = await plan(
    {
      find,
      fetch: { ...orders, gives: { body: 'string' }, writes: true },
      shorten: { takes: { text: 'string' }, needs: { text: 'x.fetch.body' } },
    },
    ['shorten'],
    { ...email, typo: 1 },
  );
  expect(drawPlan(made)).toBe(`1. x__find (read-only)
     email = "a@example.com"
2. x__fetch (may have side effects)
     user_id <- x__find.userId (inferred)
3. x__shorten (target, read-only)
     text <- x__fetch.body (declared)
Note: No step takes the input typo.`);
  expect(drawPlan(made, 'mermaid')).toContain(
    'step1 -.->|"userId as user_id, inferred"| step2\n  step2 -->|"body as text, declared"| step3',
  );
});

test('a given input wins over a link, and one for a single tool over a shared one', async () => {
  const made = await plan({ find, a: orders, b: orders }, ['a', 'b'], {
    'x__b.user_id': 2,
    user_id: 1,
  });
  expect(made.steps.map(({ args }) => args)).toEqual([{ user_id: 1 }, { user_id: 2 }]);
});

test('reports an ambiguous link, which naming a target settles', async () => {
  const tools = { orders, find, lookup: find };
  expect((await plan(tools, ['orders'], email)).problems).toMatchObject([
    { kind: 'ambiguous', input: 'user_id', candidates: ['x__find', 'x__lookup'] },
  ]);
  expect(order(await plan(tools, ['orders', 'lookup'], email))).toEqual(['lookup', 'orders']);
});

test('passes over sources that cannot run, have the wrong type, or only echo', async () => {
  const made = await plan(
    {
      orders,
      find,
      byPhone: { ...find, takes: { phone: 'string' } },
      asText: { gives: { user_id: 'string' } },
      profile: { ...orders, gives: { user_id: 'number' } },
    },
    ['orders'],
    email,
  );
  expect([order(made), made.problems]).toEqual([['find', 'orders'], []]);
});

test('never infers a side effect, not even through a declaration', async () => {
  const tools = {
    orders,
    signUp: { ...find, writes: true },
    read: {
      takes: { key: 'integer' },
      gives: { user_id: 'integer' },
      needs: { key: 'x.signUp.userId' },
    },
  };
  const made = await plan(tools, ['orders'], email);
  expect(order(made)).toEqual(['orders']);
  expect(made.problems).toMatchObject([
    { kind: 'missing', message: expect.stringContaining('x__signUp') },
  ]);
  expect(order(await plan(tools, ['orders', 'signUp'], email))).toEqual(['signUp', 'orders']);
});

test.for([
  ['declared', { a: { needs: { p: 'x.b.p' } }, b: { needs: { q: 'x.a.q' } } }],
  [
    'inferred',
    {
      a: { takes: { p: 'string' }, gives: { q: 'string' } },
      b: { takes: { q: 'string' }, gives: { p: 'string' } },
    },
  ],
] as const)('reports a %s cycle, which an input breaks', async ([, tools]) => {
  expect((await plan(tools, ['a'])).problems).toMatchObject([
    { kind: 'cycle', candidates: ['x__a', 'x__b'] },
  ]);
  expect((await plan(tools, ['a'], { q: '' })).problems).toEqual([]);
});

test('reports unknown tools, and leaves out an optional input that cannot be had', async () => {
  const needs = { text: 'gone.fetch.body' };
  const made = await plan(
    { a: { takes: { text: 'string' }, needs }, b: { takes: { 'text?': 'string' }, needs }, orders },
    ['a', 'b', 'order'],
  );
  expect(made.problems).toMatchObject([
    { kind: 'unknown', candidates: expect.arrayContaining(['x__orders']) },
    { kind: 'missing', tool: 'x__a' },
  ]);
  expect(made.notes).toEqual([expect.stringContaining('text of x__b is left out')]);
});

test('text from a server stays text in a drawing', async () => {
  const made = await plan({ a: { takes: { '"]<b>\n\u001b': 'string' } } }, ['a']);
  expect(drawPlan(made, 'mermaid')).toContain('#34;#93;#60;b#62;#10;#27;');
  expect(drawPlan(made)).not.toContain('\u001b');
});

test('an optional declaration that is left out does not let inference add a side effect', async () => {
  const made = await plan(
    {
      create: { gives: { id: 'string' }, writes: true },
      label: { takes: { id: 'string', key: 'string' }, needs: { id: 'x.create.id' } },
      show: { takes: { id: 'string', 'note?': 'string' }, needs: { note: 'x.label.note' } },
    },
    ['show'],
  );
  expect(order(made)).toEqual(['show']);
  expect(made.problems).toMatchObject([{ kind: 'missing', candidates: ['x__create'] }]);
});

test.for(['allOf', 'anyOf'])(
  'a schema that refers to itself all over %s is read',
  async (keyword) => {
    const self = { $ref: '#/$defs/self' };
    const $defs = { self: { [keyword]: Array.from({ length: 60 }, () => ({ ...self })) } };
    const inputSchema = { properties: { a: self }, required: ['a'], $defs };
    const tools = [{ name: 't', originalName: 't', extension: 'x', inputSchema }];
    const made = await createPlan({ listTools: async () => tools }, { targets: ['t'] });
    expect(made.problems).toMatchObject([{ kind: 'missing', input: 'a' }]);
  },
);

test('a tool that is only for an app is a step only if the host names it', async () => {
  const tools = { find: { ...find, ui: { visibility: ['app'] } }, orders };
  expect(order(await plan(tools, ['orders'], email))).toEqual(['orders']);
  expect(order(await plan(tools, ['orders', 'find'], email))).toEqual(['find', 'orders']);
});
