import { type Guard, ToolyardError } from '@toolyard/core';
import { type PlatformDefinition, platform, platformTool } from '@toolyard/transport-platform';
import { expect, test } from 'vitest';
import { bundledManager } from '../../test/bundled-manager.js';
import { platformDefinitions } from '../index.js';

const vault: PlatformDefinition = {
  name: 'vault',
  description: 'Holds one document',
  create: () => ({
    tools: [platformTool({ name: 'open', description: 'Opens it', run: () => 'open' })],
    resources: {
      list: async () => [{ uri: 'vault://plan', name: 'plan' }],
      read: async (uri) => ({ contents: [{ uri, text: 'The plan' }] }),
    },
  }),
};

/** Only the host may use the vault, or clear a checklist. */
const hostOnly: Guard = {
  list: (tools, { caller, extension }) =>
    tools.filter(
      (tool) => !caller || (extension !== 'vault' && tool.originalName !== 'todo_write'),
    ),
  read({ caller }) {
    if (caller) throw new ToolyardError('FORBIDDEN', 'Not for guests.');
  },
};

async function start(guard = hostOnly) {
  const { manager, text } = await bundledManager(
    [
      { type: 'platform', name: 'Extension Manager' },
      { type: 'platform', name: 'todo' },
      { type: 'platform', name: 'vault', enabled: false },
    ],
    {
      transports: [platform({ definitions: [...platformDefinitions(), vault] })],
      guards: [guard],
    },
  );
  return {
    manager,
    host: (tool: string, args = {}) => text(`extensionmanager__${tool}`, args),
    guest: (tool: string, args = {}) =>
      text(`extensionmanager__${tool}`, args, { caller: { id: 'guest' } }),
    vaultState: () => manager.status().find(({ name }) => name === 'vault')?.state,
  };
}

test('lists, enables and disables configured extensions, and reads their resources', async () => {
  const { host, vaultState } = await start();
  expect(JSON.parse(await host('list_extensions')).extensions).toContainEqual(
    expect.objectContaining({ name: 'vault', enabled: false }),
  );
  expect(await host('enable_extension', { name: 'Vault' })).toContain('vault__open');
  expect(await host('list_resources', { extension: 'vault' })).toContain('vault://plan');
  expect(await host('read_resource', { uri: 'vault://plan' })).toBe('The plan');
  await host('disable_extension', { name: 'vault' });
  expect(vaultState()).toBe('stopped');
});

test('takes no command, adds nothing and does not disable itself', async () => {
  const { host } = await start();
  await expect(host('enable_extension', { name: 'vault', cmd: 'sh' })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
  });
  expect(await host('enable_extension', { name: 'valut' })).toMatch(
    /^error: .*Did you mean "vault"/,
  );
  expect(await host('disable_extension', { name: 'extensionmanager' })).toMatch(/^error: .*itself/);
});

test("acts with its caller's rights", async () => {
  const { host, guest, vaultState } = await start();
  expect(await guest('enable_extension', { name: 'vault' })).toMatch(/^error:/);
  expect(vaultState()).toBe('stopped');
  await host('enable_extension', { name: 'vault' });
  expect(await guest('list_extensions')).not.toContain('vault');
  expect(await guest('list_resources')).not.toContain('vault');
  expect(await guest('read_resource', { uri: 'vault://plan', extension: 'vault' })).toMatch(
    /^error:/,
  );
  expect(await guest('disable_extension', { name: 'vault' })).toMatch(/^error:/);
  expect(await guest('disable_extension', { name: 'todo' })).toMatch(/^error: .*cannot disable/);
  expect(vaultState()).toBe('ready');
});

test('a caller who is refused a disabled extension neither sees nor starts it', async () => {
  const { manager, guest } = await start();
  const states: string[] = [];
  manager.on('status', ({ state }) => states.push(state));
  expect(await guest('list_extensions')).not.toContain('vault');
  expect(await guest('enable_extension', { name: 'vault' })).toMatch(/no extension "vault"/);
  expect(states).toEqual([]);
});

test('under a guard that judges only tools, it is stopped again', async () => {
  const { guest, vaultState } = await start({ list: hostOnly.list });
  expect(await guest('enable_extension', { name: 'vault' })).toMatch(/stays disabled/);
  expect(vaultState()).toBe('stopped');
});

test('a caller whom nothing restricts sees and enables it', async () => {
  const { guest, vaultState } = await start({});
  expect(await guest('list_extensions')).toContain('vault');
  expect(vaultState()).toBe('stopped');
  expect(await guest('enable_extension', { name: 'vault' })).toContain('vault__open');
});
