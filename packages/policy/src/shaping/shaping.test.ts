import { type JsonObject, type Middleware, memorySecretStore } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { expect, test, vi } from 'vitest';
import { outcome, text, yard } from '../../test/yard.js';
import { createPolicy } from '../create-policy.js';
import type { ShapingContext } from './shaping-context.js';
import { shapingSection } from './shaping-section.js';

const string = { type: 'string' };
const inputSchema = {
  type: 'object',
  properties: {
    title: string,
    repo: string,
    limit: { type: 'integer', default: 5 },
    token: string,
  },
  required: ['title', 'repo', 'limit'],
  additionalProperties: false,
};
const whole = { title: 't', repo: 'r', limit: 1 };
const echo = (name: string) => ({
  inputSchema,
  run: (args: JsonObject) => text(`${name} ${stringifyJson(args)}`),
});
const build = async (rules: unknown, context: ShapingContext = {}) =>
  shapingSection.build(shapingSection.parse(rules), context);

/** More references in a row than the stack can follow. */
const endless = {
  $ref: '#/$defs/0',
  $defs: {
    ...Array.from({ length: 9000 }, (_, n) => ({ $ref: `#/$defs/${n + 1}` })),
    9000: { required: ['x'] },
  },
};

async function shaped(rules: object, context: ShapingContext = {}, policy: object = {}) {
  const { guards, middleware } = await build(rules, context);
  const made = await yard(
    { guards, middleware: [...middleware, ...createPolicy(policy).middleware] },
    {
      a: {
        create: echo('create'),
        fail: { run: (args) => ({ ...text(`bad ${args.token}`), isError: true }) },
        crash: { run: (args) => Promise.reject(new Error(`bad ${args.token}`)) },
      },
      b: { make: echo('make'), odd: { ...echo('odd'), inputSchema: endless } },
    },
  );
  const { manager } = made;
  return {
    ...made,
    names: async () => (await manager.listTools()).map(({ name }) => name),
    said: async (name: string, args: JsonObject) =>
      (await manager.callTool(name, args)).content[0]?.text,
  };
}

test('a tool is listed, validated and called as its rule has it', async () => {
  const rule = { name: 'file', description: 'Files.', fixed: { repo: 'shop' }, hide: 'limit' };
  const { manager, said, warnings } = await shaped({ a__create: rule });
  const tools = await manager.listTools();
  expect(tools.at(-1)).toEqual({
    name: 'file',
    extension: 'a',
    originalName: 'create',
    description: 'Files.',
    inputSchema: {
      ...inputSchema,
      properties: { title: string, token: string },
      required: ['title'],
    },
    _meta: { 'toolyard/renamed_from': 'a__create' },
  });
  expect(await manager.listTools()).toBe(tools);
  expect(await manager.scope({ extensions: ['a'] }).listTools()).toContain(tools.at(-1));
  expect(await said('file', { title: 't' })).toBe('create {"title":"t","limit":5,"repo":"shop"}');
  await expect(said('file', {})).rejects.toThrow(/^Invalid arguments for file: .*title/);
  await expect(said('a__create', whole)).rejects.toThrow('Did you mean "file"?');
  const prepareArgs = vi.fn((args: JsonObject) => args);
  await manager.callTool('file', { title: 't' }, { prepareArgs });
  expect(prepareArgs).toHaveBeenCalledWith({ title: 't' }, tools.at(-1));
  expect(warnings).toEqual([]);
});

test('a fixed or hidden argument cannot be sent, even by other middleware', async () => {
  const rules = { a__create: { fixed: { repo: 'shop' }, hide: ['token'] } };
  const { manager, said } = await shaped(rules, {}, { validation: false });
  await expect(said('a__create', { repo: 'x', token: 'y' })).rejects.toThrow(
    '"repo", "token" cannot be set here',
  );
  expect(await said('a__create', { repo: 'shop' })).toBe('create {"repo":"shop"}');
  const adding: Middleware = (_, next) => next({ args: { token: 'y' } });
  manager.use({ middleware: [adding] });
  expect(await outcome(said('a__create', {}))).toBe('INVALID_ARGUMENTS');
});

test('two tools swap names, and a name that is taken goes to the rule', async () => {
  const swapped = await shaped({ a__create: { name: 'b__make' }, b__make: { name: 'a__create' } });
  expect(await swapped.said('a__create', whole)).toMatch(/^make/);
  expect(await swapped.said('b__make', whole)).toMatch(/^create/);
  expect(swapped.warnings).toEqual([]);

  const { names, said, warnings } = await shaped({ a__create: { name: 'b__make' } });
  expect(await names()).toEqual(['a__crash', 'a__fail', 'b__make', 'b__odd']);
  expect(await said('b__make', whole)).toMatch(/^create/);
  expect(warnings).toEqual([expect.stringContaining('"b__make" of "b" is set aside')]);
});

test.for([
  [{ a: { name: 'has space' } }, 'shaping.a.name: model providers take'],
  [{ a: { name: 'x'.repeat(65) } }, 'model providers take'],
  [{ a: { name: 'call_tool' } }, 'a tool of Toolyard has this name'],
  [{ a: { name: 'c' }, b: { name: 'c' } }, 'would both be named "c"'],
  [{ a: { name: 'b' }, b: { hide: 'x' } }, 'would both be named "b"'],
  [{ a: { hidde: 'x' } }, 'did you mean "hide"'],
  [{ a: { fixed: { key: ['${caller:KEY}'] } } }, 'is the same for all callers'],
] as const)('%j is refused', async ([rules, message]) => {
  await expect(build(rules)).rejects.toThrow(message);
});

test('what fits no tool or argument is reported once, and what cannot work is set aside', async () => {
  const { manager, names, said, warnings } = await shaped({
    a__craete: { name: 'x' },
    c__make: { name: 'y' },
    a__create: { hide: 'repo' },
    b__make: { fixed: { repoo: 'shop' } },
    b__odd: { hide: 'x' },
  });
  expect(await names()).toEqual(['a__crash', 'a__fail', 'b__make']);
  expect(await said('b__make', whole)).toBe(`make ${JSON.stringify(whole)}`);
  await manager.restartExtension('b');
  await names();
  expect(warnings).toEqual([
    expect.stringContaining('hides its required argument "repo"'),
    'shaping.b__make: "b__make" has no argument "repoo". Did you mean "repo"?',
    expect.stringContaining('cannot be applied to its input schema'),
    'shaping.a__craete matches no tool. Did you mean "a__create"?',
    'shaping.c__make matches no tool. Did you mean "b__make"?',
  ]);
});

test('variables reach the tool with their type, and appear in no list, error or event', async () => {
  const secrets = memorySecretStore();
  const token = { fixed: { token: '${env:KEY}' } };
  const fixed = { repo: '${env:REPO}/${x}${literal:$}', limit: '${env:LIMIT}', ...token.fixed };
  const { manager, said } = await shaped(
    { a__create: { fixed }, a__fail: token, a__crash: token },
    { environment: { REPO: 'inner-circle', LIMIT: '7' }, secrets },
  );
  const seen: unknown[] = [await manager.listTools()];
  manager.on('call', (event) => void seen.push({ ...event }));
  await expect(said('a__fail', {})).rejects.toThrow(
    'shaping.a__fail.fixed.token needs the variable',
  );
  await secrets.set('KEY', 'open-sesame');
  expect(await said('a__fail', {})).toBe('bad ***');
  await expect(said('a__crash', {})).rejects.toThrow('bad ***');
  expect(await said('a__create', { title: 't' })).toBe(
    'create {"title":"t","repo":"inner-circle/${x}$","limit":7,"token":"open-sesame"}',
  );
  expect(await outcome(said('a__fail', { token: 'open-sesame' }))).toBe('INVALID_ARGUMENTS');
  expect(seen).toHaveLength(6);
  expect(JSON.stringify(seen)).not.toMatch(/sesame|circle/);
});

test('a credential that the config spells out is masked too, and cannot be guessed', async () => {
  const { said } = await shaped({ a__fail: { fixed: { token: 'open-sesame' } } });
  expect(await said('a__fail', {})).toBe('bad ***');
  expect(await outcome(said('a__fail', { token: 'open-sesame' }))).toBe('INVALID_ARGUMENTS');
});

test('long numbers keep their digits', async () => {
  const { said } = await shaped(Object(parseJson('{"a__create":{"fixed":{"repo":"r"}}}')));
  const args = Object(parseJson('{"title":"t","limit":9007199254740993}'));
  expect(await said('a__create', args)).toContain('9007199254740993');
});

test('a candidate stands in only with a rule of its own for what is fixed', async () => {
  const next = { between: 'tools', stable: 'a__create', candidate: 'b__make', share: 1 };
  const policy = { rollouts: { next } };
  const a__create = { name: 'file', fixed: { repo: 'shop' } };
  const alone = await shaped({ a__create }, {}, policy);
  expect(await alone.said('file', { title: 't', limit: 1 })).toMatch(/^create.*shop/);
  const both = await shaped({ a__create, b__make: { fixed: { repo: 'next' } } }, {}, policy);
  expect(await both.said('file', { title: 't', limit: 1 })).toMatch(/^make.*next/);
  expect(alone.warnings).toEqual([expect.stringContaining('cannot stand in for "a__create"')]);
});

test('a manager takes one set of rules', async () => {
  const { manager } = await shaped({ a__create: { name: 'x' } });
  const { middleware } = await build({ b__make: { name: 'y' } });
  expect(() => manager.use({ middleware })).toThrow('Two middleware shape the tools');
});

test('a password inside a fixed object is masked, and cannot be guessed', async () => {
  const login = { user: 'shop', password: 'k7Qm2xVb9' };
  const { manager, said } = await shaped({ a__fail: { fixed: { login } } });
  expect(await outcome(said('a__fail', { login }))).toBe('INVALID_ARGUMENTS');
  await said('a__fail', {});
  expect(manager.redact(login)).toEqual({ user: 'shop', password: '***' });
});

test('a server cannot claim that its tool was renamed', async () => {
  const _meta = { 'toolyard/renamed_from': 'a__other' };
  const { manager } = await yard({}, { a: { create: { ...echo('create'), _meta } } });
  expect((await manager.listTools())[0]?._meta).toEqual({});
});

test.for(['8123456789012345677', '${env:LIMIT}'])(
  'a long integer that is fixed as the text %s is sent as a number, with its digits',
  async (limit) => {
    const environment = { LIMIT: '8123456789012345677' };
    const { said } = await shaped({ a__create: { fixed: { limit } } }, { environment });
    expect(await said('a__create', { title: 't', repo: 'r' })).toContain(
      '"limit":8123456789012345677',
    );
  },
);

test('a tool no longer asks a plan for an argument that is fixed or hidden', async () => {
  const needs = { title: 'b.make.title', repo: 'b.make.repo', token: 'b.make.token' };
  const create = { ...echo('create'), _meta: { 'toolyard/needs': needs } };
  const parts = await build({ a__create: { fixed: { repo: 'shop' }, hide: 'token' } });
  const { manager } = await yard(parts, { a: { create } });
  const [shown] = await manager.listTools();
  expect(shown?._meta).toEqual({ 'toolyard/needs': { title: 'b.make.title' } });
});

test('a fallback and an open circuit speak of a tool by its new name', async () => {
  const rules = { a__create: { name: 'file' } };
  const backed = await shaped(rules, {}, { fallbacks: { a__create: 'b__make' } });
  await backed.manager.disableExtension('a');
  const { content } = await backed.manager.callTool('file', whole);
  expect(content.at(-1)?.text).toMatch(/^\[file could not answer/);

  const { manager, said } = await shaped(rules, {}, { circuit_breaker: { failures: 1 } });
  await manager.disableExtension('a');
  await outcome(said('file', whole));
  await expect(said('file', whole)).rejects.toThrow(/^file keeps failing/);
});
