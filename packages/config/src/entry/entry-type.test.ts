import { describe, expect, test } from 'vitest';
import { parseConfig } from '../index.js';

const URL = 'https://example.org/sse';

describe('the type sse', () => {
  test.each(['extensions', 'mcp_servers', 'context_servers'])(
    'is an error under %s that names both ways on',
    (key) => {
      expect(parseConfig({ [key]: { a: { type: 'sse', url: URL } } })).toMatchObject({
        extensions: [],
        problems: [
          { severity: 'error', message: expect.stringMatching(/streamable_http.*legacy_sse/) },
        ],
      });
    },
  );

  test('is legacy_sse, with the fields of an HTTP entry, where the client allows it', () => {
    const a = { type: 'SSE', url: URL, headers: { K: '${K}' }, oauth: { clientId: 'i' } };
    const { extensions, problems } = parseConfig({ mcpServers: { a } });
    expect(extensions).toEqual([
      {
        type: 'legacy_sse',
        name: 'a',
        enabled: true,
        uri: URL,
        headers: { K: '${env:K}' },
        client_id: 'i',
      },
    ]);
    expect(problems).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('deprecated') },
    ]);
  });

  test.each([
    ['extensions', {}, ['sse']],
    ['mcpServers', {}, ['sse']],
    ['extensions', { transports: ['./sse.js'] }, []],
  ])("is passed on under %s for the user's own transport", (key, top, types) => {
    const a = { type: 'sse', url: URL, retry: 2 };
    expect(parseConfig({ ...top, [key]: { a } }, { types })).toMatchObject({
      extensions: [a],
      problems: [],
    });
  });
});

test('legacy_sse and sse_fallback may be written out, with no warning', () => {
  const extensions = { a: { type: 'legacy_sse', uri: URL }, b: { uri: URL, sse_fallback: true } };
  expect(parseConfig({ extensions })).toMatchObject({
    extensions: Object.values(extensions),
    problems: [],
  });
});

test('a bare URL falls back only where its client would, and unless it is told not to', () => {
  const own = parseConfig({ extensions: { a: { uri: URL } } });
  expect(own.extensions[0]).not.toHaveProperty('sse_fallback');
  expect(own.problems[0]?.message).toContain('legacy_sse');
  const mcpServers = { a: { url: URL }, b: { url: 'https://example.org/', sse_fallback: false } };
  expect(parseConfig({ mcpServers })).toMatchObject({
    extensions: [{ sse_fallback: true }, { sse_fallback: false }],
    problems: [],
  });
});

describe("Goose's own extensions", () => {
  const extensions = {
    developer: { type: 'builtin', bundled: true },
    computercontroller: { type: 'builtin' },
    recall: { type: 'platform', name: 'Chat Recall' },
    newer: { type: 'platform', bundled: true },
    tutorial: { type: 'builtin', enabled: false },
    skills: { cmd: 'skills' },
    developr: { type: 'builtin' },
  };
  const namesWith = (options: Parameters<typeof parseConfig>[1]) =>
    parseConfig({ extensions }, options).extensions.map(({ name }) => name);

  test('are left out with a warning each', () => {
    expect(namesWith({ builtins: [] })).toEqual(['developer', 'tutorial', 'skills', 'developr']);
    expect(parseConfig({ extensions }, { builtins: [] })).toMatchObject({
      invalid: [],
      problems: ['computercontroller', 'Chat Recall', 'newer'].map((extension) => ({
        severity: 'warning',
        extension,
        message: expect.stringMatching(/Goose's own.*left out/),
      })),
    });
  });

  test('stay for a host that has them, or may have', () => {
    expect(namesWith({ builtins: ['chatrecall'] })).toContain('Chat Recall');
    expect(namesWith({ builtins: [], types: ['builtin'] })).toContain('computercontroller');
    expect(namesWith({})).toHaveLength(7);
  });
});

test.each([
  ['a block of Continue', { mcpServers: [{ uses: 'team/block', with: { K: 'v' } }] }, '"uses"'],
  [
    "a switch for another opencode file's server",
    { mcp: { a: { enabled: true } } },
    'another file',
  ],
])('%s is left out with a warning', (_, content, words) => {
  expect(parseConfig(content)).toMatchObject({
    extensions: [],
    invalid: [],
    problems: [{ severity: 'warning', message: expect.stringContaining(words) }],
  });
});
