import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { definePlugin, defineTransport } from '@toolyard/sdk';
import { toolyardHome } from '@toolyard/sdk/node';
import { create } from 'tar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { PROXY_VARIABLES, startProxy } from '../../../../test-support/proxy-server.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { manifestOf, openYard, SAYS_VERSION, serve, writePlugin } from '../../test/yard.js';
import { loadPlugins } from '../index.js';
import { indexEntry, parseIndex } from './registry-index.js';

test('scanning adds, mends and removes plugins and their namespaces', async () => {
  const root = scratchFolder();
  const { names, manager, value } = await openYard(
    { scan: ['.'], scan_interval: 0.02 },
    { baseFolder: root },
  );
  const folder = writePlugin(root, 'a', {}, 'throw new Error("not yet")');
  await expect.poll(() => manager.status()[0]?.error?.message).toContain('not yet');
  writePlugin(root, 'a');
  await expect.poll(names).toEqual(['demo__echo']);
  expect(await value()).toEqual({ version: '1.0.0' });
  rmSync(folder, { recursive: true });
  await expect.poll(() => manager.status()).toEqual([]);
});

test('a half-written plugin never displaces a working one, even in a new process', async () => {
  const root = scratchFolder();
  mkdirSync(join(root, 'node_modules/library'), { recursive: true });
  writeFileSync(join(root, 'node_modules/library/index.js'), 'module.exports = "good";');
  const code =
    'import word from "library"; export default ({ exit }) => exit ? process.exit(1) : { word };';
  const folder = writePlugin(root, 'a', {}, code);
  const { value, plugins } = await openYard({ scan: root });
  const damages = [
    () => writeFileSync(join(folder, 'index.mjs'), 'export default async (ar'),
    () => writeFileSync(join(folder, 'plugin.json'), '{ "name": "demo.ec'),
    () => rmSync(join(folder, 'plugin.json')),
  ];
  for (const damage of damages) {
    damage();
    await plugins.rescan();
    expect(plugins.status().problems).toHaveLength(1);
    await expect(value('demo__echo', { exit: true })).rejects.toThrow('exited');
    expect(await value()).toEqual({ word: 'good' });
  }
  writePlugin(root, 'a', {}, code.replace('{ word }', '{ word: "new" }'));
  await plugins.rescan();
  expect(await value()).toEqual({ word: 'new' });
  expect(plugins.status()).toMatchObject({
    plugins: [{ versions: [{ retained: false }] }],
    problems: [],
  });
});

test('a registry adds, updates and removes, checks hashes, and may be down', async () => {
  const archives = new Map<string, Buffer>();
  let index: object[] = [];
  async function entry(version: string) {
    const cwd = scratchFolder();
    writePlugin(cwd, 'package', { version });
    const archive = await buffer(create({ gzip: true, cwd }, ['package']));
    archives.set(`/${version}.tgz`, archive);
    return {
      name: 'demo.echo',
      version,
      url: `${version}.tgz`,
      sha256: createHash('sha256').update(archive).digest('hex'),
    };
  }
  const { url, stop } = await serve((request, response) => {
    if (request.headers.authorization !== 'Bearer letmein') response.statusCode = 401;
    response.end(archives.get(request.url ?? '') ?? JSON.stringify({ version: 1, plugins: index }));
  });
  const section = {
    registry: { url: `${url}/index.json`, headers: { authorization: 'Bearer ${env:KEY}' } },
  };
  const options = { environment: { KEY: 'letmein' } };
  index = [await entry('1.0.0')];
  const { value, plugins, warnings, names } = await openYard(section, options);
  const publish = (...entries: object[]) => {
    index = entries;
    return plugins.rescan();
  };
  const next = await entry('1.1.0');
  await publish({ ...next, sha256: '0'.repeat(64) });
  expect(await value()).toEqual({ version: '1.0.0' });
  expect(warnings).toEqual([expect.stringContaining('but the index says 0000')]);
  await publish();
  expect(await names()).toEqual([]);
  await publish(next);
  const saved = readdirSync(join(toolyardHome(), 'plugins'));
  expect(saved.filter((name) => name.endsWith('.tgz'))).toEqual([`${next.sha256}.tgz`]);
  await stop();
  await plugins.rescan();
  expect(await value()).toEqual({ version: '1.1.0' });
  expect(await (await openYard(section, options)).value()).toEqual({ version: '1.1.0' });
});

test('a busy registry is asked again when it says, and not before', async () => {
  const waits = ['0.05', undefined, '600'];
  let asked = 0;
  const { url } = await serve((_, response) => {
    const wait = waits[asked++];
    if (wait) response.writeHead(503, { 'retry-after': wait });
    response.end('{ "version": 1, "plugins": [] }');
  });
  const { plugins, warnings } = await openYard({ registry: `${url}/index.json` });
  expect([asked, warnings]).toEqual([2, []]);
  await plugins.rescan();
  await plugins.rescan();
  expect([asked, warnings]).toEqual([3, [expect.stringContaining('HTTP 503')]]);
  vi.setSystemTime(Date.now() + 601_000);
  onTestFinished(() => void vi.useRealTimers());
  await plugins.rescan();
  expect([asked, plugins.status().problems]).toEqual([4, []]);
});

test('opens a saved index, and refuses one of a later version', () => {
  const [saved] = parseIndex(
    readFileSync(new URL('../../test/stored/registry-index-1.json', import.meta.url)),
  );
  expect(indexEntry.parse(saved)).toMatchObject({ name: 'demo.echo', url: 'echo.tgz' });
  expect(() => parseIndex(Buffer.from('{"version":2}'))).toThrow(/version 2/);
});

test('registering needs the role, and tenants have their own sets', async () => {
  const paths = writePlugin(scratchFolder(), 'a');
  const { plugins, names, value } = await openYard({ paths, tenants: { acme: ['demo.echo'] } });
  const filesOf = (name: string, code = SAYS_VERSION) => ({
    files: { 'plugin.json': JSON.stringify(manifestOf({ name })), 'index.mjs': code },
  });
  const caller = { id: 'u', tenant: 'globex', roles: ['plugin-admin'] };
  const forbidden = { code: 'FORBIDDEN' };
  await expect(
    plugins.register(filesOf('own.tool'), { caller: { id: 'u' } }),
  ).rejects.toMatchObject(forbidden);
  await expect(plugins.register(filesOf('demo.echo'), { caller })).rejects.toMatchObject(forbidden);
  await plugins.register(filesOf('own.tool'), { caller });
  await expect(
    plugins.register(filesOf('own.tool', 'export default 1'), { caller }),
  ).rejects.toThrow('default export');
  expect([await names(caller), await names({ id: 'u', tenant: 'acme' })]).toEqual([
    ['own__tool'],
    ['demo__echo'],
  ]);
  expect(await value('own__tool', {}, { caller })).toEqual({ version: '1.0.0' });
  await expect(value('demo__echo', {}, { caller })).rejects.toMatchObject({
    code: 'TOOL_NOT_FOUND',
  });
  await plugins.unregister('own.tool', undefined, { caller });
  expect(await names()).toEqual(['demo__echo']);
});

test("a tenant's version never answers for others, nor takes a plugin from them", async () => {
  const root = scratchFolder();
  const { plugins, value, states } = await openYard({ scan: root });
  const folderOf = (version: string) => writePlugin(scratchFolder(), 'a', { version });
  await plugins.register(folderOf('2.0.0'), { tenants: ['acme'] });
  await expect(plugins.register(folderOf('3.0.0'), { tenants: ['globex'] })).rejects.toMatchObject({
    code: 'NAME_CONFLICT',
  });
  writePlugin(root, 'a');
  await plugins.rescan();
  expect(states()).toEqual(['2.0.0 failed', '1.0.0 serving']);
  expect(await value('demo__echo', {}, { caller: { id: 'u', tenant: 'globex' } })).toEqual({
    version: '1.0.0',
  });
});

test('a definition can be registered, but not over another extension', async () => {
  const connect = async () => ({
    listTools: async () => [],
    callTool: async () => ({ content: [] }),
    close: async () => {},
  });
  const transports = [defineTransport({ type: 'empty', config: z.object({}), connect })];
  const { plugins, manager, value } = await openYard({}, { manager: { transports } });
  await manager.addExtension({ type: 'empty', name: 'taken' });
  const doubling = (name: string) =>
    definePlugin(
      {
        name,
        version: '1.0.0',
        description: 'Doubles.',
        input: { type: 'object', properties: { n: { type: 'number', default: 2 } } },
      },
      ({ n }) => ({ n: n * 2 }),
    );
  await plugins.register(doubling('math.double'));
  expect(await value('math__double')).toEqual({ n: 4 });
  await expect(plugins.register(doubling('taken.double'))).rejects.toThrow('namespace is taken');
  expect(manager.status().map(({ type }) => type)).toEqual(['empty', 'plugin']);
});

test('a wrong section is refused, and a wrong path is a problem', async () => {
  await expect(loadPlugins({ scan_intervall: 1 })).rejects.toThrow(/Did you mean "scan_interval"/);
  await expect(loadPlugins({ scan_interval: '30s' })).rejects.toThrow(
    /plugins\.scan_interval.*seconds/,
  );
  const plugins = await loadPlugins({ paths: ['gone'] }, { baseFolder: scratchFolder() });
  expect(plugins.status().problems[0]?.message).toMatch(/gone: There is no such folder/);
});

test.for(PROXY_VARIABLES)('a registry and its archives are reached through %s', async (name) => {
  const cwd = scratchFolder();
  writePlugin(cwd, 'package');
  const archive = await buffer(create({ gzip: true, cwd }, ['package']));
  const sha256 = createHash('sha256').update(archive).digest('hex');
  const plugins = [{ name: 'demo.echo', version: '1.0.0', url: 'a.tgz', sha256 }];
  const { url } = await serve((request, response) => {
    response.end(request.url === '/a.tgz' ? archive : JSON.stringify({ version: 1, plugins }));
  });
  const proxy = await startProxy(url);
  rmSync(join(toolyardHome(), 'plugins'), { recursive: true, force: true });
  const registry = 'http://plugins.invalid/index.json';
  const { names } = await openYard({ registry }, { environment: { [name]: proxy.url } });
  await expect.poll(names).toEqual(['demo__echo']);
  expect(proxy.asked).toEqual([registry, 'http://plugins.invalid/a.tgz']);
});
