import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memorySecretStore, memoryStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { folderOf, reloading } from '../../test/reloading.js';

/** Gives its config value and its process id. With `gate`, it first waits for that file. */
const CODE = `
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
export default async ({ gate }, { config, progress }) => {
  if (gate) progress({ progress: 0 });
  while (gate && !existsSync(gate)) await sleep(10);
  return { word: config.word, pid: process.pid };
};`;

function plugin(name: string, config: string[] = []): string {
  const manifest = {
    name,
    version: '1.0.0',
    description: 'Answers.',
    requires: { config },
    run: { module: 'a.mjs' },
  };
  return folderOf({ 'plugin.json': JSON.stringify(manifest), 'a.mjs': CODE });
}

async function open(plugins?: object, options = {}) {
  const opened = await reloading({ extensions: {}, plugins }, options);
  const { toolyard } = opened;
  const ask = async (name: string, args = {}, callOptions = {}) =>
    (await toolyard.callTool(name, args, callOptions)).structuredContent;
  return {
    ...opened,
    ask,
    async reload(next?: object) {
      await opened.reload({ extensions: {}, plugins: next });
      await toolyard.plugins?.start();
    },
    async hold(name: string) {
      const gate = join(scratchFolder(), 'gate');
      let answer: Promise<unknown>;
      await new Promise((onProgress) => {
        answer = ask(name, { gate }, { onProgress });
      });
      return () => {
        writeFileSync(gate, '');
        return answer;
      };
    },
  };
}

test('a changed value starts new processes for its namespace alone, and fails no call', async () => {
  const paths = [plugin('one.say', ['word']), plugin('two.say')];
  const configOf = (word: string) => ({ paths, config: { 'one.say': { word } } });
  const environment = { ...process.env, WORD: 'new' };
  const { ask, hold, reload } = await open(configOf('old'), { environment });
  const other = await ask('two__say');
  const finish = await hold('one__say');
  const reloaded = reload(configOf('${env:WORD}'));
  const words = new Set<unknown>();
  while (!words.has('new')) words.add((await ask('one__say'))?.word);
  await reloaded;
  expect([...words]).toEqual(['old', 'new']);
  expect(await finish()).toMatchObject({ word: 'old' });
  expect(await ask('two__say')).toEqual(other);
});

test('a variable that is not set rejects the reload, and one in the secret store does not', async () => {
  const paths = [plugin('one.say', ['word'])];
  const configOf = (word: string) => ({ paths, config: { 'one.say': { word } } });
  const secrets = memorySecretStore({ STORED: 'new' });
  const { ask, reload } = await open(configOf('old'), { secrets });
  await expect(reload(configOf('${env:NOT_SET}'))).rejects.toThrow(
    /one\.say needs the variable NOT_SET/,
  );
  expect(await ask('one__say')).toMatchObject({ word: 'old' });
  await reload(configOf('${env:STORED}'));
  expect(await ask('one__say')).toMatchObject({ word: 'new' });
});

test('a plugin whose value is taken away stops, and comes back with it', async () => {
  const paths = [plugin('one.say', ['word'])];
  const section = { paths, config: { 'one.say': { word: 'a' } } };
  const { ask, reload, outcome } = await open(section);
  await ask('one__say');
  await reload({ paths });
  expect(await outcome('one__say')).toBe('UNAVAILABLE');
  await reload(section);
  expect(await ask('one__say')).toMatchObject({ word: 'a' });
});

test('trust, tenants and the roles of administrators change while it runs', async () => {
  const paths = [plugin('one.say')];
  const { toolyard, ask, reload, outcome } = await open({ paths, trusted: 'one.*' });
  const caller = { id: 'bo', tenant: 'other', roles: ['boss'] };
  expect(await ask('one__say', {}, { caller })).toMatchObject({ pid: process.pid });
  await reload({ paths });
  const isolated = await ask('one__say');
  expect(isolated?.pid).not.toBe(process.pid);

  await reload({ paths, tenants: { acme: 'one.say' }, admin_roles: 'boss' });
  expect(await toolyard.listTools({ caller })).toEqual([]);
  expect(await outcome('one__say', {}, { caller })).not.toBe('ok');
  expect(await ask('one__say')).toEqual(isolated);
  const promoting = toolyard.plugins?.promote('one.say', undefined, {
    caller: { id: 'bo', roles: ['boss'] },
  });
  expect(await promoting).toMatchObject({ serving: '1.0.0' });
});

test('the section can be added and removed, and what the host registered stays', async () => {
  const { toolyard, reload, hold } = await open();
  const names = async () => (await toolyard.listTools()).map(({ name }) => name);
  expect(toolyard.plugins).toBeUndefined();
  await reload({ paths: plugin('one.say') });
  const host = toolyard.plugins;
  await host?.register(plugin('two.say'));
  expect(await names()).toEqual(['one__say', 'two__say']);

  const finish = await hold('one__say');
  await toolyard.reload({ extensions: {} });
  expect(await names()).toEqual(['two__say']);
  expect(await finish()).toHaveProperty('pid');
  expect(toolyard.plugins).toBe(host);
});

test('the saved list of a namespace that has not started does not outlast a change of tenants', async () => {
  const [paths, store] = [plugin('one.say'), memoryStore()];
  const earlier = await open({ paths }, { store });
  await earlier.toolyard.listTools();
  await earlier.toolyard.close();
  const { toolyard, reload } = await open({ paths }, { store, lazy: true });
  const caller = { id: 'bo', tenant: 'other' };
  expect(await toolyard.listTools({ caller })).toHaveLength(1);
  expect(toolyard.status()).toMatchObject([{ state: 'idle' }]);
  await reload({ paths, tenants: { acme: 'one.say' } });
  expect(await toolyard.listTools({ caller })).toEqual([]);
});

test('a namespace in `disabled` is switched off, and follows the section at a reload', async () => {
  const paths = [plugin('one.say'), plugin('two.say')];
  const { toolyard, reload } = await open({ paths, disabled: 'one' });
  const names = async () => (await toolyard.listTools()).map(({ name }) => name);
  expect(await names()).toEqual(['two__say']);
  await reload({ paths, disabled: ['two'] });
  await expect.poll(names).toEqual(['one__say']);
});
