import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { faultyServer, openManager, start } from '../test/harness.js';

function setEnv(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test('servers that exit or stay silent say why, and the others work', async () => {
  const { manager, text } = openManager();
  const mute = faultyServer({ mute: true }, { name: 'mute', startup_timeout: 0.5 });
  await manager.addExtensions([
    faultyServer({ exit: 'no API key' }, { name: 'exits' }).config,
    faultyServer({ exitOnList: true }, { name: 'late' }).config,
    mute.config,
    faultyServer().config,
  ]);
  const errors = Object.fromEntries(manager.status().map(({ name, error }) => [name, error]));
  const failed = (message: RegExp) => ({
    code: 'START_FAILED',
    message: expect.stringMatching(message),
  });
  expect(errors).toMatchObject({
    exits: failed(/code 3.*no API key/s),
    late: failed(/code 7.*panic/s),
    mute: failed(/0\.5 s/),
  });
  expect(await text('s__echo', { text: 'hi' })).toBe('hi');
  await expect.poll(mute.alive).toEqual([]);
});

test('a secret on stderr is masked in the error', async () => {
  const { config } = faultyServer({ exit: 'bad key sk-0123456789' }, { env_keys: ['KEY'] });
  const { manager } = openManager({ environment: { KEY: 'sk-0123456789' } });
  const error = await manager.addExtension(config).catch((thrown) => thrown);
  expect(error.message).toContain('bad key');
  expect(`${error.stack}${error.cause?.stack}`).not.toContain('sk-0123456789');
});

test.for([
  [{ cmd: 'no-such-program' }, 'START_FAILED', /"no-such-program" was not found.*Install/],
  [{ cmd: 'node server.js' }, 'START_FAILED', /arguments as `args`/],
  [{ cmd: import.meta.filename }, 'START_FAILED', /chmod \+x/],
  [{ cmd: 'node', cwd: 'no/such/folder' }, 'START_FAILED', /no.such.folder is not a folder/],
  [{ cmd: 'node', args: ['${env:NOT_SET_ANYWHERE}'] }, 'CONFIG_INVALID', /NOT_SET_ANYWHERE/],
  [{ cmd: 'node', args: '-y server' }, 'CONFIG_INVALID', /args.*must be a list/],
  [{}, 'CONFIG_INVALID', /cmd/],
] as const)('%j is refused with the mend', async ([fields, code, message]) => {
  const adding = openManager().manager.addExtension({ type: 'stdio', name: 's', ...fields });
  await expect(adding).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('with a short PATH, a command and its interpreter are found in install folders', async () => {
  const home = scratchFolder();
  mkdirSync(join(home, '.local/bin'), { recursive: true });
  writeFileSync(join(home, '.local/bin/runner'), '#!/bin/sh\nexec node "$@"\n', { mode: 0o755 });
  setEnv({ HOME: home, PATH: '/nowhere' });
  const { text } = await start({}, { cmd: 'runner' });
  expect(await text('s__echo', { text: 'found' })).toBe('found');
});

test("a server sees its own variables and a safe base, and not the host's others", async () => {
  setEnv({ HOST_SECRET: 'hidden', LC_TIME: 'C', no_proxy: 'example.test', TZ: 'UTC' });
  const { about } = await start({}, { envs: { OWN: 'a\nb', TZ: 'Asia/Tokyo' } });
  const { env } = await about();
  expect(env).toMatchObject({
    OWN: 'a\nb',
    TZ: 'Asia/Tokyo',
    LC_TIME: 'C',
    no_proxy: 'example.test',
  });
  expect(env.PATH).toContain(process.env.PATH?.split(':')[0]);
  expect(env).not.toHaveProperty('HOST_SECRET');
});

test('arguments meet no shell, and only ${env:NAME} is replaced in them', async () => {
  const folder = scratchFolder();
  const plain = ['two words', '"quoted"', '$DIR', '${DIR}', '$$', '; echo `id`', '', '${files}'];
  const { config } = faultyServer({}, { cwd: '$DIR', envs: { DIR: folder } });
  const { manager, about } = openManager();
  await manager.addExtension({ ...config, args: [...config.args, ...plain, '${env:DIR}', 8080] });
  expect(await about()).toMatchObject({ cwd: folder, args: [...plain, folder, '8080'] });
});

test.for(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
  'a server of %s that answers the probe is spawned once',
  async (revision) => {
    const { about, started } = await start({ revision });
    const handshake = ['server/discover', 'initialize', 'notifications/initialized'];
    expect((await about()).seen).toEqual([...handshake, 'tools/list', 'tools/call']);
    expect(started()).toHaveLength(1);
  },
);

test('servers that ignore the probe, exit on it, or start slowly and ignore initialize connect', async () => {
  const spawnsOf = async (faults: JsonObject) => {
    const { text, started, alive } = await start(faults);
    expect(await text('s__echo', { text: 'there' })).toBe('there');
    expect(alive()).toHaveLength(1);
    return started().length;
  };
  const servers = [{ probe: 'ignore' }, { probe: 'exit' }, { modernOnly: true, startMs: 2200 }];
  expect(await Promise.all(servers.map(spawnsOf))).toEqual([1, 2, 1]);
});

test('a revision from the future is named in the error', async () => {
  await expect(start({ revision: '2099-01-01' })).rejects.toThrow(/speaks MCP 2099-01-01/);
});
