import { describe, expect, test } from 'vitest';
import schema from '../../toolyard.schema.json' with { type: 'json' };
import { parseConfig } from '../index.js';

const server = { command: 'a' };

describe('a timeout under mcpServers', () => {
  test.each([
    ['a name', '/x/cline_mcp_settings.json', {}, {}, 1800, 1800],
    ['a name', '/x/mcp_settings.json', {}, {}, 3600, 3600],
    ['a place', '/x/.roo/mcp.json', {}, {}, 1000, 1000],
    ['a place', 'C:\\x\\.gemini\\settings.json', {}, {}, 1500, 1.5],
    ['a place', '/x/.mcp.json', {}, {}, 1800, 1.8],
    ['its settings', '/x/copy.json', { security: {} }, {}, 1800, 1.8],
    ['its settings', '/x/copy.json', { numStartups: 3 }, {}, 1800, 1.8],
    ['its fields', '/x/copy.json', {}, { autoApprove: [] }, 1800, 1800],
    ['its fields', undefined, {}, { alwaysAllow: [] }, 3600, 3600],
    [
      'its types',
      undefined,
      {},
      { type: 'streamableHttp', url: 'https://example.org', command: null },
      1800,
      1800,
    ],
    ['its fields', undefined, {}, { trust: true }, 30_000, 30],
  ])(
    'has the unit of a client that is known by %s: %s %j %j',
    (_, file, top, fields, timeout, seconds) => {
      const config = parseConfig(
        { ...top, mcpServers: { a: { ...server, ...fields, timeout } } },
        { file },
      );
      expect(config).toMatchObject({ extensions: [{ timeout: seconds }], problems: [] });
    },
  );

  test.each([
    [undefined, {}, 60, 60],
    [undefined, {}, 1800, 1.8],
    ['/x/.cursor/mcp.json', {}, 60_000, 60],
    ['/x/.mcp.json', {}, 60, 60],
    ['/x/.gemini/settings.json', {}, 30, 30],
    ['/x/librechat.yaml', {}, 300, 300],
    [undefined, { autoApprove: [] }, 60_000, 60],
    [undefined, { trust: true }, 600, 600],
    [undefined, { trust: true, autoApprove: [] }, 1800, 1800],
  ])('is a guess, with a warning, in %s with %j and %d', (file, fields, timeout, seconds) => {
    expect(
      parseConfig({ mcpServers: { a: { ...server, ...fields, timeout } } }, { file }),
    ).toMatchObject({
      extensions: [{ timeout: seconds }],
      problems: [{ severity: 'warning', message: expect.stringMatching(/"timeout".*a guess/) }],
    });
  });

  test('that its own client reads as less than a second is pointed out', () => {
    const file = '/x/.gemini/settings.json';
    expect(parseConfig({ mcpServers: { a: { ...server, timeout: 600 } } }, { file })).toMatchObject(
      {
        extensions: [{ timeout: 0.6 }],
        problems: [{ message: expect.stringContaining('600 milliseconds') }],
      },
    );
  });

  test('gives way to tool_timeout_sec, which ends the warning', () => {
    const a = { ...server, timeout: 1800, tool_timeout_sec: 1800 };
    expect(parseConfig({ mcpServers: { a } })).toMatchObject({
      extensions: [{ timeout: 1800 }],
      problems: [],
    });
  });
});

test('a start of a few milliseconds is guessed to be seconds', () => {
  expect(parseConfig({ mcpServers: { a: { ...server, connectionTimeout: 30 } } })).toMatchObject({
    extensions: [{ startup_timeout: 30 }],
    problems: [{ message: expect.stringMatching(/"connectionTimeout".*a guess/) }],
  });
});

test.each([
  ['toolyard.yaml', 'extensions', { connectionTimeout: 3000 }],
  ['/x/.mcp.json', 'mcpServers', { initTimeout: '30s' }],
  [undefined, 'mcpServers', { apiKey: { env: 'KEY' } }],
])("in %s under %s, another client's %j changes nothing but for a warning", (file, key, fields) => {
  const read = (more = {}) =>
    parseConfig({ [key]: { a: { url: 'https://example.org/mcp', ...more } } }, { file });
  expect(read(fields)).toMatchObject({
    problems: [{ severity: 'warning', message: expect.stringContaining(`${Object.keys(fields)}`) }],
  });
  expect(read(fields).extensions).toEqual(read().extensions);
});

describe("in another client's file", () => {
  test.each(['telemetry', 'search', 'store', 'plugins'] as const)(
    'each key of the section %s shows it to be ours',
    (name) => {
      const section = schema.properties[name].anyOf[0]?.properties ?? expect.unreachable();
      for (const key of Object.keys(section)) {
        const { sections } = parseConfig({ [name]: { [key]: 'x' }, mcpServers: { server } });
        expect(sections, key).toHaveProperty(name);
      }
    },
  );

  test.each([
    ['/x/.gemini/settings.json', 'mcpServers', { model: { base_url: 'http://localhost/v1' } }],
    ['/x/.vscode/mcp.json', 'servers', { search: { semantic: true } }],
    ['/x/.codex/config.toml', 'mcp_servers', { plugins: { paths: ['p'] } }],
  ])("%s warns of our section under a name of the client's own", (file, key, top) => {
    const { sections, problems } = parseConfig({ ...top, [key]: { server } }, { file });
    expect(sections).toEqual({});
    expect(problems).toMatchObject([{ message: expect.stringContaining('toolyard.yaml') }]);
  });

  test.each([
    { telemetry: { enabled: false, traces: true } },
    { telemetry: false },
    { model: { name: 'm' } },
    { search: { engine: 'e' } },
    { store: 'sqlite' },
    { plugins: ['p'] },
  ])('%j is not taken for a section, and a warning says so', (top) => {
    expect(parseConfig({ ...top, mcpServers: { server } })).toMatchObject({
      sections: expect.toSatisfy((sections) => Object.keys(sections).length === 0),
      problems: [
        { severity: 'warning', message: expect.stringContaining(`"${Object.keys(top)}"`) },
      ],
    });
  });

  test.each(['mcpServers', 'context_servers', 'servers', 'mcp_servers'])(
    "Toolyard's own sections count beside %s",
    (key) => {
      const sections = {
        telemetry: { logs: true },
        guards: { nonsense: 1 },
        store: { redis: 'r' },
      };
      const config = parseConfig({ ...sections, [key]: { server } });
      expect(config.sections).toEqual(sections);
      expect(config.problems).toEqual([]);
    },
  );

  test.each(['/x/.gemini/settings.json', '/x/zed/settings.json'])(
    '%s has no section of ours even while it lists no server',
    (file) => {
      expect(parseConfig({ telemetry: { enabled: false } }, { file }).sections).toEqual({});
    },
  );

  test("a misspelt protection is pointed out among an editor's settings", () => {
    const { problems } = parseConfig({ gaurds: {}, context_servers: { server } });
    expect(problems[0]?.message).toContain('Did you mean "guards"?');
  });
});

test("in Toolyard's own file a section is passed on whatever it holds, for its owner to check", () => {
  const telemetry = { enabled: true };
  expect(parseConfig({ telemetry, extensions: {} }).sections).toEqual({ telemetry });
  const config = parseConfig({ telemetry, mcpServers: { server } }, { file: 'toolyard.yaml' });
  expect(config.sections).toEqual({ telemetry });
});

test("opencode's two layouts may be mixed, and its timeouts are no server", () => {
  const local = { type: 'local', command: ['a'] };
  const { extensions } = parseConfig({ mcp: { servers: { a: local }, b: local } });
  expect(extensions.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(parseConfig({ mcp: { timeout: { startup: 1000 } } }).invalid).toEqual([]);
});
