import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { scratchFolder } from '../../../test-support/scratch.js';
import { formatConfig, loadConfig, maskConfig, parseConfig } from './index.js';

const FILES = {
  yaml: 'extensions:\n  café:\n    cmd: brew\n    args: [--cups, 2]\n    envs:\n      V: 1.10\n      ON: true\n',
  json: '{\n  "mcpServers": {\n    "café": {"command": "brew", "args": ["--cups", 2], "env": {"V": 1.10, "ON": true}}\n  }\n}\n',
  toml: '[mcp_servers."café"]\ncommand = "brew"\nargs = ["--cups", 2]\n[mcp_servers."café".env]\nV = 1.10\nON = true\n',
};
const CAFE = {
  type: 'stdio',
  name: 'café',
  enabled: true,
  cmd: 'brew',
  args: ['--cups', '2'],
  envs: { V: '1.10', ON: 'true' },
};
const SAVED: Record<string, (text: string) => string | Uint8Array> = {
  clean: (text) => text,
  'a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16 with no BOM': (text) => Buffer.from(text, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a code fence': (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'no-break spaces': (text) =>
    text.replace(/^( *\S+(?: =)?) /gm, (lead) => lead.replaceAll(' ', '\u00a0')),
  'separate accents': (text) => text.normalize('NFD'),
};

describe.each(Object.entries(FILES))('%s', (_, text) => {
  test.each(Object.entries(SAVED))('reads the same with %s', (_, save) => {
    expect(parseConfig(save(text))).toMatchObject({ extensions: [CAFE], problems: [] });
  });

  test('reads Windows-1252 and says so', () => {
    const { extensions, problems } = parseConfig(Buffer.from(text, 'latin1'));
    expect(extensions).toEqual([CAFE]);
    expect(problems[0]?.message).toContain('Windows-1252');
  });
});

test('takes comments, trailing commas, nulls and unknown keys in its stride', () => {
  const config = parseConfig(`// mine
    { "theme": 1, "mcpServers": { /* one */ "a": { "command": "a", "cwd": null, "colour": "red", "env": { "X": null, }, }, }, }`);
  expect(config.extensions).toEqual([
    { type: 'stdio', name: 'a', enabled: true, cmd: 'a', args: [], envs: {} },
  ]);
  expect(config.problems).toEqual([]);
});

test('goes by content, not by the name of the file', async () => {
  const file = join(scratchFolder(), 'config.json');
  writeFileSync(file, FILES.toml);
  expect((await loadConfig(file)).extensions).toEqual([CAFE]);
});

test('keeps file order for names that are numbers, and warns of a repeated key', () => {
  const config = parseConfig(
    '{"mcpServers": {"b": {"command": "x"}, "1": {"command": "y",\n"command": "z"}}}',
  );
  expect(config.extensions.map(({ name, cmd }) => [name, cmd])).toEqual([
    ['b', 'x'],
    ['1', 'z'],
  ]);
  expect(config.problems).toMatchObject([{ severity: 'warning', line: 2 }]);
});

test('follows merge keys in hundreds of entries', () => {
  const entries = Array.from({ length: 300 }, (_, n) => `  e${n}: { timeout: 9, <<: *base }\n`);
  const config = parseConfig(
    `x-base: &base { cmd: a, timeout: 1 }\nextensions:\n${entries.join('')}`,
  );
  expect(config.problems).toEqual([]);
  expect(config.extensions[299]).toMatchObject({ name: 'e299', cmd: 'a', timeout: 9 });
});

test('warns of a config with nothing in it, and of a misspelt section', () => {
  expect(parseConfig('').problems[0]?.message).toContain('no extensions');
  expect(parseConfig('extensions: {}\ngaurds: { a: 1 }').problems[0]?.message).toContain(
    '"guards"',
  );
  expect(parseConfig('{"mcpServers": {}, "gaurds": {}}').problems[0]?.message).toContain(
    '"guards"',
  );
});

describe('refuses', () => {
  const bomb = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  test.each([
    ['a file over 5 MB', `#${' '.repeat(5 * 1024 * 1024)}`, /over 5 MB/],
    ['runaway aliases', `a0: &a0 x\n${bomb.join('\n')}`, /aliases/],
    ['an alias within its own anchor', 'a: &a [*a]', /alias/],
    ['endless nesting in JSON', `{"a":${'['.repeat(100_000)}`, /nested/],
    ['endless nesting in YAML', `a: ${'['.repeat(5000)}`, /nested/],
    ['endless nesting in TOML', `a = ${'['.repeat(5000)}${']'.repeat(5000)}`, /nested/],
    ['a list', '[{"a": 1}]', /must be a map/],
    ['a binary file', Buffer.from([0x50, 0x4b, 3, 4, 0, 0]), /not a text file/],
    ['broken JSON', '{"a": {\n"key": hunter2}}', /^c:2: .*JSON/],
    ['a lone backslash', '{"a": "C:\\Users\\hunter2"}', /backslash twice/],
    ['a tab', 'a:\n\tkey: hunter2', /^c:2: .*tabs/],
    ['a tag', 'a:\n  key: !hunter2', /^c:2: .*Quote/],
    ['an unknown alias', 'a:\n  key: *hunter2', /^c:2: .*Quote/],
    ['broken TOML', '[a]\nkey = hunter2', /^c:2: .*TOML/],
  ])('%s, without quoting it', (_, source, message) => {
    const refusal = { code: 'CONFIG_INVALID', message: expect.stringMatching(message) };
    expect(() => parseConfig(source, { file: 'c' })).toThrow(expect.objectContaining(refusal));
    expect(() => parseConfig(source, { file: 'c' })).not.toThrow(/hunter2/);
  });

  test('a missing file, a folder and a large file', async () => {
    const folder = scratchFolder();
    await expect(loadConfig(join(folder, 'a'))).rejects.toThrow('no such file');
    await expect(loadConfig(folder)).rejects.toThrow('it is a folder');
    writeFileSync(join(folder, 'a'), ' '.repeat(6_000_000));
    await expect(loadConfig(join(folder, 'a'))).rejects.toThrow('over 5 MB');
  });
});

describe('for any input', () => {
  const settings = { seed: 20_250, numRuns: 100 };
  const word = fc.oneof(
    fc.string(),
    fc.constantFrom('1.10', 'true', 'null', '~', 'a: b', '#', '天'),
  );

  test('JSON, YAML, an object and formatConfig agree', () => {
    const server = fc.record({
      command: fc.stringMatching(/^[a-z]{1,8}$/),
      args: fc.array(word),
      env: fc.dictionary(fc.stringMatching(/^[A-Z_]{1,6}$/), word, { noNullPrototype: true }),
    });
    const servers = fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), server);
    fc.assert(
      fc.property(servers, (mcpServers) => {
        const file = { globalShortcut: 'F1', mcpServers };
        const config = parseConfig(file);
        expect(config.extensions.map(({ args, envs }) => [args, envs])).toEqual(
          Object.values(mcpServers).map(({ args, env }) => [args, env]),
        );
        for (const text of [JSON.stringify(file), stringify(file), formatConfig(config)]) {
          expect(parseConfig(text).extensions).toEqual(config.extensions);
        }
      }),
      settings,
    );
  });

  test('an entry of any shape loads or is reported, and never costs its neighbour', () => {
    const keys =
      'type command args env url headers timeout tools container oauth env_vars __proto__';
    const entry = fc.dictionary(
      fc.constantFrom(...keys.split(' ')),
      fc.oneof(word, fc.jsonValue()),
    );
    fc.assert(
      fc.property(fc.oneof(entry, fc.jsonValue()), (odd) => {
        const text = JSON.stringify({ mcpServers: { odd, fine: { command: 'a' } } });
        const { extensions, invalid } = maskConfig(parseConfig(text));
        expect([...invalid, ...extensions].map(({ name }) => name)).toEqual(['odd', 'fine']);
      }),
      settings,
    );
  });

  test('a damaged file is read or refused as CONFIG_INVALID', () => {
    const edit = fc.tuple(
      fc.constantFrom(...Object.values(FILES)),
      fc.nat(110),
      fc.nat(4),
      fc.string(),
    );
    fc.assert(
      fc.property(edit, ([text, at, length, inserted]) => {
        try {
          parseConfig(text.slice(0, at) + inserted + text.slice(at + length));
        } catch (error) {
          expect(error).toMatchObject({ code: 'CONFIG_INVALID' });
        }
      }),
      { ...settings, numRuns: 1000 },
    );
  });
});

test.for([
  'shaping:\n  a__get: { fixed: { ids: [1, 8123456789012345677], limit: 1e21 } }',
  '{ "shaping":\n  { "a__get": { "fixed": { "id": -8123456789012345677 } } } }',
  '[shaping.a__get.fixed]\nid = 8123456789012345677',
  'extensions: { a: { cmd: a, args: [8123456789012345677] },\n  b: { type: own, id: 8123456789012345677 } }',
])('an integer that is rounded when it is read gets a warning: %s', (text) => {
  expect(parseConfig(text).problems).toMatchObject([
    { severity: 'warning', line: 2, message: expect.stringContaining('Put it in quotes') },
  ]);
});
