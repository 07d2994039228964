import { readFileSync } from 'node:fs';
import { type Guard, memoryStore, ToolyardError } from '@toolyard/core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';
import { PLUGIN_TYPE } from '../host/namespaces.js';

const RELAY = `export default async ({ to = 'base.leaf' }, { call }) => call(to);`;
const USES = `export default async ({ service, method, args = [] }, { config, services }) =>
  service ? { got: await services[service][method](...args) } : { config, services: Object.keys(services) };`;

test('a plugin gets the config and services that it declared, and no others', async () => {
  const root = scratchFolder();
  writePlugin(
    root,
    'a',
    { requires: { config: ['token'], services: ['cache', 'queue', 'who'] } },
    USES,
  );
  const config = { 'demo.echo': { token: '${env:DEMO_TOKEN}', other: 1 } };
  const services = { who: (scope: object) => ({ am: () => scope }), hidden: { run() {} } };
  const { value } = await openYard(
    { scan: root, config },
    { services, manager: { environment: { DEMO_TOKEN: 'open-sesame' } } },
  );
  const use = async (tenant: string, service: string, method: string, ...args: unknown[]) =>
    (await value('demo__echo', { service, method, args }, { caller: { id: 'u', tenant } })).got;
  expect(await value()).toEqual({
    config: { token: 'open-sesame' },
    services: ['cache', 'queue', 'who'],
  });
  expect(await use('a', 'who', 'am')).toEqual({
    plugin: 'demo.echo',
    caller: { id: 'u', tenant: 'a' },
  });
  await use('a', 'cache', 'set', 'k', 1);
  expect([await use('a', 'cache', 'get', 'k'), await use('b', 'cache', 'get', 'k')]).toEqual([
    1,
    undefined,
  ]);
  expect([
    await use('a', 'queue', 'push', 'q', 'x'),
    await use('a', 'queue', 'push', 'q', 'y'),
  ]).toEqual([1, 2]);
  expect([await use('a', 'queue', 'shift', 'q'), await use('a', 'queue', 'size', 'q')]).toEqual([
    'x',
    1,
  ]);
});

test('opens a stored cache value and queue, and leaves a later queue alone', async () => {
  const sample = (name: string) =>
    JSON.parse(readFileSync(new URL(`../../test/stored/${name}`, import.meta.url), 'utf8'));
  const store = memoryStore();
  await store.set('plugins/cache/["demo.echo",null,"k"]', sample('cache-1.json'));
  await store.set('plugins/queue/["demo.echo",null,"q"]', sample('queue-1.json'));
  await store.set('plugins/queue/["demo.echo",null,"later"]', { version: 2 });
  const paths = writePlugin(
    scratchFolder(),
    'a',
    { requires: { services: ['cache', 'queue'] } },
    USES,
  );
  const { value } = await openYard({ paths }, { manager: { store } });
  const use = (service: string, method: string, key: string) =>
    value('demo__echo', { service, method, args: [key] });
  expect(await use('cache', 'get', 'k')).toEqual({ got: { greeting: 'hello' } });
  expect(await use('queue', 'shift', 'q')).toEqual({ got: 'first' });
  await expect(use('queue', 'shift', 'later')).rejects.toThrow(/later Toolyard/);
});

test.each([false, true])(
  'plugins start in dependency order and stop in reverse (lazy: %s)',
  async (lazy) => {
    const root = scratchFolder();
    const code = `let note;
    export const setup = ({ plugin, services }) => (note = (what) => services.diary.add(what + ' ' + plugin.name))('up');
    export const teardown = () => note('down');
    export default () => ({});`;
    const needs = (plugins: object) => ({ services: ['diary'], plugins });
    writePlugin(root, 'a', { name: 'one.top', requires: needs({ 'two.middle': '*' }) }, code);
    writePlugin(root, 'b', { name: 'two.middle', requires: needs({ 'one.base': '*' }) }, code);
    writePlugin(root, 'c', { name: 'one.base', requires: needs({}) }, code);
    const diary: string[] = [];
    const { manager, value } = await openYard(
      { scan: root },
      { lazy, services: { diary: { add: (line: string) => diary.push(line) } } },
    );
    expect(diary).toHaveLength(lazy ? 0 : 3);
    await value('one__top');
    await manager.close();
    expect(diary).toEqual([
      'up one.base',
      'up two.middle',
      'up one.top',
      'down one.top',
      'down two.middle',
      'down one.base',
    ]);
  },
);

test('a cycle, a missing dependency or a missing value fails only those involved', async () => {
  const root = scratchFolder();
  const write = (name: string, requires: object) => writePlugin(root, name, { name, requires });
  write('demo.a', { plugins: { 'demo.b': '*' } });
  write('demo.b', { plugins: { 'demo.a': '*' } });
  write('demo.c', { plugins: { 'other.d': '*' } });
  write('other.d', { plugins: { 'gone.e': '^1.0.0' } });
  write('demo.f', { config: ['language'] });
  write('demo.g', { plugins: { 'demo.echo': '^2.0.0' } });
  write('demo.echo', {});
  const { names, warnings, manager } = await openYard({ scan: root });
  expect(await names()).toEqual(['demo__echo']);
  const said = warnings.join('\n');
  expect(said).toContain('demo.a -> demo.b -> demo.a: these depend on each other in a cycle');
  expect(said).toContain('demo.c -> other.d -> gone.e: gone.e ^1.0.0 is missing');
  expect(said).toContain('Set plugins.config.demo.f.language');
  expect(said).toContain('no version of demo.echo matches ^2.0.0');
  expect(manager.status().map(({ state }) => state)).toEqual(['ready', 'failed']);
});

test("a call to a dependency keeps to its range and carries the first caller's rights", async () => {
  const root = scratchFolder();
  writePlugin(root, 'a', { requires: { plugins: { 'base.leaf': '^1.0.0' } } }, RELAY);
  writePlugin(root, 'b', { name: 'base.leaf', version: '1.4.0' });
  writePlugin(root, 'c', { name: 'base.leaf', version: '2.0.0' });
  const guard: Guard = {
    call({ tool, caller }) {
      if (tool.extension === 'base' && caller?.id === 'guest')
        throw new ToolyardError('FORBIDDEN', 'Not for guests.');
    },
  };
  const { value, names } = await openYard({ scan: root }, { manager: { guards: [guard] } });
  expect(await names()).toEqual(['base__leaf', 'demo__echo']);
  expect([await value(), await value('base__leaf')]).toEqual([
    { version: '1.4.0' },
    { version: '2.0.0' },
  ]);
  await expect(value('demo__echo', {}, { caller: { id: 'guest' } })).rejects.toThrow(
    'Not for guests',
  );
  await expect(value('demo__echo', { to: 'demo.other' })).rejects.toThrow(
    'has not declared demo.other',
  );
});

test('nothing of a plugin can be per caller, and the refusal says what to use', async () => {
  const advice = /serve all callers. Give it a service/;
  const config = { 'demo.echo': { auth: { token: '${caller:TOKEN:-none}' } } };
  await expect(openYard({ config })).rejects.toThrow(/plugins.config.demo.echo.*caller:TOKEN/);
  await expect(openYard({ per: 'caller' } as never)).rejects.toThrow(advice);
  const { manager } = await openYard({});
  const entry = { type: PLUGIN_TYPE, name: 'demo', per: 'caller' } as const;
  await expect(manager.addExtension(entry)).rejects.toThrow(advice);
});
