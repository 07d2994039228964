import type { Middleware } from '@toolyard/core';
import { expect, test } from 'vitest';
import { tool, yard } from '../test/yard.js';
import { type AskRequest, accessControl, accessControlFromConfig } from './index.js';

const FORBIDDEN = { code: 'FORBIDDEN' };
const as = (...roles: string[]) => ({ id: 'someone', roles });
const offers = () => ({
  files: [tool('read_a'), tool('read_key'), tool('write')],
  'Git Hub': [tool('search')],
  developer: [tool('shell')],
});

test('roles decide what is listed and called, and a denial wins', async () => {
  const guard = accessControlFromConfig({
    roles: {
      '*': { allow: 'Git Hub' },
      reader: { allow: ['files__read_*'], deny: ['*__*_key'] },
      admin: { allow: ['*'] },
      coder: { allow: ['developer__shell'] },
    },
  });
  const { manager, names, ran } = await yard(guard, offers());
  expect(await names(as('constructor'))).toEqual(['github__search']);
  expect(await names(as('reader'))).toEqual(['files__read_a', 'github__search']);
  expect(await names(as('coder'))).toEqual(['github__search', 'shell']);
  expect(await names(as('admin', 'reader'))).not.toContain('files__read_key');
  expect(await names()).toHaveLength(5);
  await expect(
    manager.callTool('files__write', {}, { caller: as('reader') }),
  ).rejects.toMatchObject(FORBIDDEN);
  await manager.callTool('files__read_a', {}, { caller: as('reader') });
  expect(ran).toEqual(['read_a']);
});

test('a namespace gives nothing of another whose name begins with it', async () => {
  const guard = accessControl({ roles: { r: { allow: ['a__*'] } } });
  const { names } = await yard(guard, { a: [tool('x')], a__b: [tool('x')], ab: [tool('x')] });
  expect(await names(as('r'))).toEqual(['a__x']);
});

test.for([
  ['files__delete_*', 'files', 'delete.all'],
  ['ext_1password__*', '1password', 'delete'],
  ['github_prod', 'GitHub (prod)', 'delete'],
  ['github_prod__del*', 'GitHub (prod)', 'delete'],
  ['a__b__del*', 'a__b', 'delete'],
] as const)('denying %s stops the tool of %s that is called %s', async ([deny, name, own]) => {
  const guard = accessControl({ tools: { deny: [deny] } });
  const { names } = await yard(guard, { [name]: [tool(own)], other: [tool('delete')] });
  expect(await names()).toEqual(['other__delete']);
});

test('a prefix that two extensions share denies their resources, and allows only its own', async () => {
  const roles = { r: { allow: ['a_b'] }, s: { allow: ['*'], deny: ['a_b'] } };
  const offered = { a_b: [tool('x')], 'a (b)': [tool('x')] };
  const { manager, names } = await yard(accessControl({ roles }), offered);
  expect(await names(as('r'))).toEqual(['a_b__x']);
  expect(await manager.listResources({ caller: as('s') })).toEqual([]);
});

test('roles cover resources, prompts and instructions, and change while running', async () => {
  const guard = accessControl({ roles: { r: { allow: ['github', 'files__read_*'] } } });
  const { manager, names } = await yard(guard, offers());
  const options = { caller: as('r') };
  const owners = (items: readonly { extension: string }[]) =>
    items.map((it) => it.extension).sort();
  expect(owners(await manager.listResources(options))).toEqual(['Git Hub']);
  expect(owners(await manager.listPrompts(options))).toEqual(['Git Hub']);
  expect(owners(await manager.listInstructions(options))).toEqual(['Git Hub', 'files']);
  const read = () => manager.readResource('files://a', { ...options, extension: 'files' });
  await expect(read()).rejects.toMatchObject(FORBIDDEN);
  await expect(manager.getPrompt('files__intro', {}, options)).rejects.toThrow();

  guard.setRules({ roles: { r: { allow: ['files'], deny: ['files__read_*'] } } });
  expect(await names(as('r'))).toEqual(['files__write']);
  expect(await read()).toEqual({ contents: [] });
  await expect(manager.callTool('github__search', {}, options)).rejects.toMatchObject(FORBIDDEN);
});

test('ask goes to the host, and only `true` lets a call through', async () => {
  const asked: AskRequest[] = [];
  const guard = accessControl({
    tools: { default: 'ask', allow: ['files'], deny: ['shell', 'files__write'] },
    ask(request) {
      asked.push(request);
      if (request.args.q === 'throw') throw new Error('No window.');
      return request.args.q === 'yes';
    },
  });
  const { manager, names, ran } = await yard(guard, offers());
  expect(await names()).toEqual(['files__read_a', 'files__read_key', 'github__search']);
  await manager.callTool('files__read_a');
  await manager.callTool('github__search', { q: 'yes' }, { caller: as() });
  for (const q of ['no', 'throw']) {
    await expect(manager.callTool('github__search', { q })).rejects.toMatchObject(FORBIDDEN);
  }
  await expect(manager.callTool('shell')).rejects.toMatchObject(FORBIDDEN);
  expect(ran).toEqual(['read_a', 'search']);
  expect(asked).toHaveLength(3);
  expect(asked[0]).toMatchObject({ tool: { name: 'github__search' }, caller: { id: 'someone' } });
});

test('ask is deny without a callback', async () => {
  const { manager, names } = await yard(accessControl({ tools: { ask: ['developer'] } }), offers());
  expect(await names()).not.toContain('shell');
  await expect(manager.callTool('shell')).rejects.toThrow(/needs approval.*`ask` callback/);
});

test('another version of a tool is judged as that tool, and asked about once', async () => {
  const _meta = { 'toolyard/version_of': 'read', 'toolyard/hidden': true };
  const canary: Middleware = (_call, next) => next({ name: 'files__read_v2' });
  let questions = 0;
  const guard = accessControl({
    roles: { r: { allow: ['files__read'] } },
    tools: { ask: ['files__read'] },
    ask: () => ++questions > 0,
  });
  const files = [tool('read'), tool('read_v2', { _meta })];
  const { manager, ran } = await yard(guard, { files }, { middleware: [canary] });
  await manager.callTool('files__read', {}, { caller: as('r') });
  expect([ran, questions]).toEqual([['read_v2'], 1]);
  guard.setRules({ tools: { deny: ['files__read_v2'] } });
  await expect(manager.callTool('files__read')).rejects.toMatchObject(FORBIDDEN);
});

test('invisible characters are removed and reported, and spelling is kept', async () => {
  const hidden = [...'obey'].map((it) => String.fromCodePoint(0xe0000 + it.charCodeAt(0))).join('');
  const honest = '👩\u200D💻 ❤\uFE0F\u200D🔥 1\uFE0F\u20E3 می\u200Cخواهم\n\tend';
  const schema = (description: string) => ({
    type: 'object',
    properties: { description: { description } },
  });
  const files = [
    tool('a', {
      description: `Re\u200Dads\u202E.${hidden}\u001B`,
      inputSchema: schema('x\uFE0F\u2060'),
    }),
    tool('b', { description: honest }),
  ];
  const { manager, warnings } = await yard(accessControl(), { files });
  expect(await manager.listTools()).toMatchObject([
    { description: 'Reads.', inputSchema: schema('x') },
    { description: honest },
  ]);
  expect(await manager.listInstructions()).toEqual([
    { extension: 'files', instructions: 'Use files.' },
  ]);
  await manager.listTools({ caller: as('other') });
  expect(warnings).toEqual([
    expect.stringMatching(/9 invisible characters \(U\+200D, U\+202E.*"files__a"/),
    expect.stringMatching(/U\+200B.*instructions of "files"/),
  ]);
});

test('a bad section is refused with its field', () => {
  expect(() => accessControlFromConfig({ roles: { r: { alow: [] } } })).toThrow(
    /guards\.access\.roles\.r: unknown key alow/,
  );
  expect(() => accessControlFromConfig({ tools: { default: 'maybe' } })).toThrow(
    /allow, ask or deny/,
  );
  expect(() => accessControlFromConfig({ pin: 'yes' })).toThrow(/guards\.access\.pin/);
});
