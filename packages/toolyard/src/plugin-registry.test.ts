import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { memorySecretStore } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { project } from '../test/project.js';
import { createToolyard } from './index.js';

function writePlugin(name, code, fields = {}) {
  const folder = join(scratchFolder(), 'plugin');
  mkdirSync(folder);
  const manifest = { name, version: '1.0.0', description: 'Answers.', run: { module: 'a.mjs' } };
  writeFileSync(join(folder, 'plugin.json'), JSON.stringify({ ...manifest, ...fields }));
  writeFileSync(join(folder, 'a.mjs'), `export default ${code};`);
  return folder;
}

/** A registry with the plugin `remote.echo`, which answers nobody until it is released. */
async function heldRegistry() {
  const cwd = join(writePlugin('remote.echo', "async () => ({ from: 'registry' })"), '..');
  const archive = execFileSync('tar', ['czf', '-', 'plugin'], { cwd });
  const sha256 = createHash('sha256').update(archive).digest('hex');
  const plugins = [{ name: 'remote.echo', version: '1.0.0', url: 'echo.tgz', sha256 }];
  const seen = { asked: 0, ended: 0 };
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const server = createServer(async (request, response) => {
    seen.asked++;
    response.on('close', () => seen.ended++);
    await released;
    response.end(request.url === '/echo.tgz' ? archive : JSON.stringify({ version: 1, plugins }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { registry: `http://127.0.0.1:${server.address().port}/index.json`, seen, release };
}

async function open(config) {
  const toolyard = await createToolyard({ config });
  const warnings = [];
  toolyard.on('warning', ({ message }) => warnings.push(message));
  onTestFinished(() => toolyard.close());
  return { toolyard, warnings };
}

test('toolyard config checks the plugins section without asking its registry', async () => {
  const { registry, seen } = await heldRegistry();
  const { write, run } = project();
  write({ plugins: { registry } });
  expect(await run('config', '--json')).toMatchObject({ status: 0, json: { problems: [] } });
  write({ plugins: { registry, scan_interval: 'soon' } });
  expect((await run('config', '--json')).status).toBe(1);
  expect(seen.asked).toBe(0);
});

test('a silent registry holds up neither createToolyard, another extension nor close', async () => {
  const { registry, seen } = await heldRegistry();
  const { toolyard, warnings } = await open({
    extensions: { todo: { type: 'platform' } },
    plugins: { registry },
  });
  expect((await toolyard.callTool('todo__todo_read')).isError).toBeFalsy();
  await expect.poll(() => seen.asked).toBe(1);
  expect(seen.ended).toBe(0);
  await toolyard.close();
  await expect.poll(() => seen.ended).toBe(1);
  expect(warnings).toEqual([]);
});

test("lists, calls and dependents wait for a registry's first answer", async () => {
  const { registry, seen, release } = await heldRegistry();
  const paths = writePlugin('local.relay', "(args, { call }) => call('remote.echo')", {
    requires: { plugins: { 'remote.echo': '^1.0.0' } },
  });
  const { toolyard, warnings } = await open({ plugins: { registry, paths } });
  const listed = toolyard.listTools();
  const ready = toolyard.ready().then(() => toolyard.status());
  const calls = ['remote__echo', 'local__relay'].map((name) => toolyard.callTool(name));
  const unknown = toolyard.callTool('absent__tool').catch(({ code }) => code);
  await expect.poll(() => seen.asked).toBe(1);
  release();
  for (const call of calls) expect((await call).structuredContent).toEqual({ from: 'registry' });
  expect((await listed).map(({ name }) => name)).toEqual(['local__relay', 'remote__echo']);
  expect((await ready).map(({ state }) => state)).toEqual(['ready', 'ready']);
  expect(await unknown).toBe('TOOL_NOT_FOUND');
  expect(warnings).toEqual([]);
});

test('toolyard call and list find the plugins of a registry', async () => {
  const { registry, release } = await heldRegistry();
  release();
  const { write, run } = project();
  write({ plugins: { registry } });
  expect((await run('call', 'remote__echo', '--json')).json.structuredContent).toEqual({
    from: 'registry',
  });
  expect((await run('list', '--json')).json.tools).toMatchObject([{ name: 'remote__echo' }]);
});

test('a registry that a reload moves keeps its plugins until it answers, and a removed one does not', async () => {
  const [first, second] = [await heldRegistry(), await heldRegistry()];
  const { toolyard } = await open({ plugins: {} });
  const names = async () => (await toolyard.listTools()).map(({ name }) => name);
  first.release();
  await toolyard.reload({ plugins: { registry: first.registry } });
  await expect.poll(names).toEqual(['remote__echo']);

  await toolyard.reload({ plugins: { registry: second.registry } });
  await expect.poll(() => second.seen.asked).toBe(1);
  expect((await toolyard.callTool('remote__echo')).structuredContent).toEqual({ from: 'registry' });
  second.release();
  await toolyard.reload({ plugins: {} });
  expect(await names()).toEqual([]);
});

test("a registry's address takes defaults and stored secrets, and a stored one is never shown", async () => {
  const { registry, release } = await heldRegistry();
  release();
  const { origin } = new URL(registry);
  const secrets = memorySecretStore({ PATH_KEY: 'planted' });
  const config = {
    plugins: { registry: `\${env:REGISTRY:-${origin}}/\${env:PATH_KEY}/index.json` },
  };
  const toolyard = await createToolyard({ config, secrets, environment: {} });
  onTestFinished(() => toolyard.close());
  await toolyard.plugins.start();
  const status = JSON.stringify(toolyard.plugins.status());
  expect(status).toContain(`${origin}/***/index.json`);
  expect(status).not.toContain('planted');
  await expect(createToolyard({ config, secrets: memorySecretStore() })).rejects.toThrow(
    /plugins.registry` needs the variable PATH_KEY.*toolyard secret set PATH_KEY/,
  );
});
