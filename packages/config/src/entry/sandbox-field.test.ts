import { expect, test } from 'vitest';
import { parseConfig } from '../index.js';

const native = (sandbox: string, more = 'cmd: a') =>
  parseConfig(`extensions:\n  a: { ${more}, sandbox: ${sandbox} }`);
const foreign = (entry: object, top: object = {}, file = '/project/.cursor/mcp.json') =>
  parseConfig(JSON.stringify({ mcpServers: { a: { command: 'a', ...entry } }, ...top }), { file });

test.for([
  ['true', true],
  ['"no"', false],
  ['{}', {}],
  [
    '{ read: docs, write: [~, 2024], network: [example.org] }',
    { read: ['docs'], write: ['~', '2024'], network: ['example.org'] },
  ],
  ['{ read: null, network: true }', { network: true }],
] as const)('reads sandbox: %s', ([text, sandbox]) => {
  expect(native(text)).toMatchObject({ problems: [] });
  expect(native(text).extensions[0]?.sandbox).toEqual(sandbox);
});

test.for([
  ['strict', 'true or false'],
  ['[docs]', 'true, false or a map'],
  ['{ wirte: [a] }', 'Did you mean "write"?'],
  ['{ read: [""] }', 'an empty item'],
  ['{ network: example.org }', 'a list, such as'],
  ['{ read: ["${caller:id}"] }', 'stands in "sandbox"'],
])('an entry with sandbox: %s does not run', ([text = '', message]) => {
  expect(native(text)).toMatchObject({ extensions: [], invalid: [{ name: 'a' }] });
  expect(native(text).problems[0]?.message).toContain(message);
});

test("a third party's type gets the field as it was written", () => {
  expect(native('eu-test', 'type: payments').extensions[0]?.sandbox).toBe('eu-test');
});

test("in another client's file ours is read, with that client's variables", () => {
  const { extensions, sections, problems } = foreign(
    { sandbox: { read: ['${workspaceFolder}/a'] } },
    { sandbox: true },
  );
  expect([extensions[0]?.sandbox, sections.sandbox, problems]).toEqual([
    { read: ['/project/a'] },
    true,
    [],
  ]);
});

test.for([
  [{ enabled: true, network: { allowLocalBinding: true } }, '/home/a/.claude/settings.json'],
  [true, '/home/a/.gemini/settings.json'],
  ['docker', '/project/.mcp.json'],
] as const)("a client's own sandbox %j is left alone, with a warning", ([sandbox, file]) => {
  const { sections, problems } = foreign({}, { sandbox }, file);
  expect(sections).toEqual({});
  expect(problems[0]?.message).toContain('"sandbox" is ignored');
});

test.for([
  ['sandbx: true\nextensions: { a: { cmd: a } }', 'Did you mean "sandbox"?'],
  ['sandbox:\nread: [a]\nextensions: { a: { cmd: a } }', 'it has no value'],
  ['extensions:\n  a:\n    cmd: a\n    sandbox:\n    write: [a]', 'it has no value'],
] as const)('a sandbox that is lost to a slip gets a warning: %j', ([text, message]) => {
  expect(parseConfig(text).problems.map((one) => one.message)).toContainEqual(
    expect.stringContaining(message),
  );
});
