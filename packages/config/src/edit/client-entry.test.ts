import type { ExtensionConfig } from '@toolyard/core';
import { expect, test } from 'vitest';
import { parseConfig } from '../parse-config.js';
import { clientEntry } from './client-entry.js';
import { MemberEditor } from './member-editor.js';

const FILES = [
  ['claude-desktop', '/u/Claude/claude_desktop_config.json'],
  ['claude-code', '/u/.claude.json'],
  ['cursor', '/u/.cursor/mcp.json'],
  ['vscode', '/u/Code/User/mcp.json'],
  ['windsurf', '/u/.codeium/windsurf/mcp_config.json'],
  ['cline', '/u/cline_mcp_settings.json'],
  ['codex', '/u/.codex/config.toml'],
  ['gemini', '/u/.gemini/settings.json'],
  ['goose', '/u/goose/config.yaml'],
  ['zed', '/u/zed/settings.json'],
  ['opencode', '/u/opencode.json'],
] as const;
const LOCAL = { name: 'a', type: 'stdio', cmd: '/my bin/a', args: ['b c'], envs: { K: 'v' } };
const REMOTE = {
  name: 'a',
  type: 'streamable_http',
  uri: 'https://a.example/',
  headers: { K: 'v' },
};

test.for(FILES)('what is spelt for %s is read back, but for what was lost', ([client, file]) => {
  const full = { ...LOCAL, args: ['${env:A}'], timeout: 90, enabled: false, excluded_tools: ['t'] };
  const entries: ExtensionConfig[] = [
    LOCAL,
    full,
    ...(client === 'claude-desktop' ? [] : [REMOTE]),
  ];
  for (const entry of entries) {
    const { listing, fields, lost } = clientEntry(client, entry);
    const text = new MemberEditor(file).set('', [...listing, 'a'], fields);
    const { extensions, problems } = parseConfig(text, { file });
    const kept = Object.entries(entry).filter(([field]) => !lost.includes(field));
    expect(extensions).toMatchObject([Object.fromEntries(kept)]);
    expect(problems).toEqual([]);
    if (entry !== full) expect(lost).toEqual([]);
  }
});

test('the fields that a client requires are there', () => {
  const entry = { name: 'a', type: 'stdio', cmd: 'a' };
  expect(clientEntry('zed', entry).fields).toEqual({ command: 'a', args: [] });
  expect(clientEntry('goose', entry).fields).toEqual({
    ...entry,
    enabled: true,
    description: '',
    args: [],
  });
});

test('a file of opencode 2 gets the entry one level down', () => {
  expect(clientEntry('opencode', { ...LOCAL, enabled: false }, { mcp: { servers: {} } })).toEqual({
    listing: ['mcp', 'servers'],
    fields: { type: 'local', command: [LOCAL.cmd, 'b c'], environment: LOCAL.envs, disabled: true },
    lost: [],
  });
});

test('what a client cannot say is named, and not written', () => {
  const entry = { ...LOCAL, envs: { K: '${env:K}' }, cwd: '/w' };
  expect(clientEntry('claude-desktop', entry).lost).toEqual(['envs', 'cwd']);
  expect(() => clientEntry('claude-desktop', REMOTE)).toThrow('cannot have an entry of type');
});
