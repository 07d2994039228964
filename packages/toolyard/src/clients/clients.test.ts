import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { writeDesktop, writeWithFolders } from '../../test/desktop.js';
import { findClientFiles, userFileOf } from './client-files.js';
import { CLIENT_NAMES, CLIENTS, clientNamed } from './clients.js';
import { isOwnGateway } from './own-gateway.js';

const HOMES = { linux: '/home/u', darwin: '/Users/u', win32: 'C:\\Users\\u' };
const filesOf = (name: string, platform: keyof typeof HOMES, environment = {}) =>
  clientNamed(name)?.userFiles({
    platform,
    environment,
    home: HOMES[platform],
    folder: HOMES[platform],
  });

test.each([
  ['claude-desktop', 'linux', {}, '/home/u/.config/Claude/claude_desktop_config.json'],
  [
    'claude-desktop',
    'darwin',
    { XDG_CONFIG_HOME: '/x' },
    '/Users/u/Library/Application Support/Claude/claude_desktop_config.json',
  ],
  ['claude-desktop', 'win32', { APPDATA: 'D:\\R' }, 'D:\\R\\Claude\\claude_desktop_config.json'],
  ['claude-code', 'win32', {}, 'C:\\Users\\u\\.claude.json'],
  ['claude-code', 'linux', { CLAUDE_CONFIG_DIR: '/c' }, '/c/.claude.json'],
  ['claude-code', 'linux', { CLAUDE_CONFIG_DIR: '' }, '/home/u/.claude.json'],
  ['cursor', 'linux', { XDG_CONFIG_HOME: '/x' }, '/home/u/.cursor/mcp.json'],
  ['vscode', 'linux', { XDG_CONFIG_HOME: '/x' }, '/x/Code/User/mcp.json'],
  ['vscode', 'linux', { XDG_CONFIG_HOME: 'x' }, '/home/u/.config/Code/User/mcp.json'],
  ['vscode', 'win32', {}, 'C:\\Users\\u\\AppData\\Roaming\\Code\\User\\mcp.json'],
  ['windsurf', 'darwin', {}, '/Users/u/.codeium/windsurf/mcp_config.json'],
  [
    'cline',
    'linux',
    {},
    '/home/u/.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
  ],
  ['codex', 'win32', {}, 'C:\\Users\\u\\.codex\\config.toml'],
  ['codex', 'darwin', { CODEX_HOME: '/c' }, '/c/config.toml'],
  ['gemini', 'linux', { GEMINI_CLI_HOME: '/g' }, '/g/.gemini/settings.json'],
  ['goose', 'darwin', {}, '/Users/u/.config/goose/config.yaml'],
  ['goose', 'win32', { APPDATA: 'D:\\R' }, 'D:\\R\\Block\\goose\\config\\config.yaml'],
  ['goose', 'linux', { GOOSE_PATH_ROOT: '/g' }, '/g/config/config.yaml'],
  ['zed', 'darwin', { XDG_CONFIG_HOME: '/x' }, '/Users/u/.config/zed/settings.json'],
  ['zed', 'linux', { XDG_CONFIG_HOME: '/x' }, '/x/zed/settings.json'],
  ['zed', 'win32', { APPDATA: 'D:\\R' }, 'D:\\R\\Zed\\settings.json'],
  ['opencode', 'win32', {}, 'C:\\Users\\u\\.config\\opencode\\opencode.json'],
] as const)('%s on %s with %j keeps %s', (name, platform, environment, path) => {
  expect(filesOf(name, platform, environment)?.[0]).toBe(path);
});

test("the Windows Store's Claude Desktop is looked for too", () => {
  expect(filesOf('claude-desktop', 'win32', { LOCALAPPDATA: 'D:\\L' })?.[1]).toBe(
    'D:\\L\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json',
  );
});

test("in the home folder, the user's files do not count as a project's too", () => {
  const { desktop } = writeDesktop(scratchFolder());
  const found = findClientFiles(desktop).map(({ client, scope }) => [client.name, scope]);
  expect(found).toEqual(CLIENT_NAMES.map((name) => [name, 'user']));
});

test("a project's files are found, and a link that leads nowhere is not", () => {
  const folder = scratchFolder();
  const paths = ['.vscode/mcp.json', '.agents/plugins/a/.mcp.json', 'opencode.jsonc'];
  for (const path of paths) writeWithFolders(join(folder, path), '{}');
  symlinkSync('absent', join(folder, '.mcp.json'));
  const desktop = { platform: process.platform, environment: {}, home: scratchFolder(), folder };
  expect(findClientFiles(desktop).map(({ path }) => relative(folder, path))).toEqual(paths);
});

test('of two places for a file, the one in use counts', () => {
  const home = scratchFolder();
  const desktop = { platform: process.platform, environment: {}, home, folder: home };
  const opencode = CLIENTS[10];
  const [json, jsonc] = opencode.userFiles(desktop);
  expect(userFileOf(opencode, desktop).path).toBe(json);
  writeWithFolders(jsonc, '{}');
  expect(userFileOf(opencode, desktop).path).toBe(jsonc);
});

test.each([
  [true, 'toolyard', 'serve'],
  [true, 'npx', '-y', 'toolyard@1.2.0', 'serve', '--search'],
  [true, 'C:\\Program Files\\node.exe', 'C:\\t\\bin\\toolyard.js', '--config', 'a b.yaml', 'serve'],
  [true, 'sh', '-c', 'exec /usr/bin/toolyard serve'],
  [false, 'toolyard', 'mcp', 'memory'],
  [false, 'not-toolyard', 'serve'],
  [false, 'node', '/src/toolyard/server.js', 'serve'],
])('it is %s that %s %s is the gateway', (expected, cmd, ...args) => {
  expect(isOwnGateway({ type: 'stdio', name: 'any', cmd, args })).toBe(expected);
});
