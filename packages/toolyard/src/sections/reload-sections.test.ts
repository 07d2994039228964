import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Launcher } from '@toolyard/core';
import { hostLauncher } from '@toolyard/sdk/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../test/project.js';
import { folderOf, reloading } from '../../test/reloading.js';
import { sample } from '../../test/serve-project.js';

const STDIO = new URL('../../../transport-stdio/dist/index.js', import.meta.url);

/** A package whose transport is stdio under another type. With `gate`, it waits for that URL first. */
function transportPackage(): string {
  const code = `
    import { stdio } from '${STDIO}';
    export default async ({ type, gate }) => {
      if (gate) await fetch(gate);
      if (!type) throw new Error('it needs a type');
      return { ...stdio(), type };
    };`;
  return join(folderOf({ 'index.mjs': code }), 'index.mjs');
}

async function listening(handler: Parameters<typeof createServer>[1]) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

test('transports come, change and go, and the other extensions keep their processes', async () => {
  const path = transportPackage();
  const extensions = { a: sample(), b: { ...sample(), type: 'b' }, c: { ...sample(), type: 'c' } };
  const using = (...options: object[]) => ({
    extensions,
    transports: options.map((given) => ({ package: path, options: given })),
  });
  const { reload, text, hold, outcome } = await reloading(using({ type: 'b' }));
  const pids = () => Promise.all([text('a__pid'), text('b__pid')]);
  const [a, b] = await pids();
  await reload(using({ type: 'b' }, { type: 'c' }));
  expect([await pids(), await outcome('c__pid')]).toEqual([[a, b], 'ok']);

  await expect(reload(using({ type: '' }))).rejects.toThrow(/could not be loaded: it needs a type/);
  const held = [await hold('b'), await hold('c')];
  await reload(using({ type: 'b', changed: true }));
  await expect.poll(() => text('b__pid')).not.toBe(b);
  expect([await text('a__pid'), await outcome('c__pid')]).toEqual([a, 'CONFIG_INVALID']);
  expect(await Promise.all(held.map((finish) => finish()))).toEqual(['released', 'released']);
});

test('the access guard that the host holds follows the config, through its removal too', async () => {
  const denying = (tool: string) => ({ guards: { access: { tools: { deny: tool } } } });
  const { toolyard, reload, hold, outcome } = await reloading(denying('a__report'));
  const { access } = toolyard;
  const finish = await hold();
  await reload(denying('a__wait'));
  expect([await outcome('a__wait'), await outcome('a__cancelled')]).toEqual(['FORBIDDEN', 'ok']);

  access?.setRules({ tools: { deny: ['a__cancelled'] } });
  await reload({ guards: { ...denying('a__wait').guards, malware: false } });
  expect(await outcome('a__cancelled')).toBe('FORBIDDEN');

  await reload();
  expect([toolyard.access, await outcome('a__cancelled')]).toEqual([undefined, 'ok']);
  await reload({ guards: { access: { pin: 'strict' } } });
  expect(await toolyard.listTools()).toEqual([]);
  await access?.approve(await access.pendingChanges());
  expect([await outcome('a__cancelled'), await finish()]).toEqual(['ok', 'released']);
});

test('the next launch meets the new blocklist and the new search paths', async () => {
  const { server } = project();
  const { cmd, ...entry } = server('b', { envs: { COLOUR: 'red' } });
  const extensions = { a: sample(), b: { ...entry, cmd: 'far-node' } };
  const { toolyard, reload, hold } = await reloading({ extensions });
  const finish = await hold();
  expect(toolyard.status().map(({ state }) => state)).toEqual(['ready', 'failed']);
  const search_paths = [folderOf({ 'far-node': `#!/bin/sh\nexec "${cmd}" "$@"\n` })];
  await reload({ extensions, search_paths, guards: { env: { block: 'COLOUR' } } });
  const { structuredContent } = await toolyard.callTool('b__variable', { name: 'COLOUR' });
  expect([structuredContent, await finish()]).toEqual([{ value: null }, 'released']);
});

test('a changed container moves the extensions that have none of their own', async () => {
  const containers: unknown[] = [];
  const container: Launcher = {
    start(spec, { container: asked, ...context }) {
      containers.push(asked);
      return hostLauncher().start(spec, context);
    },
  };
  const extensions = { a: sample(), b: { ...sample(), container: false } };
  const { reload, text, hold } = await reloading({ extensions }, { launchers: { container } });
  const [a, b] = [await text('a__pid'), await text('b__pid')];
  const finish = await hold();
  await reload({ extensions, container: { image: 'tools' } });
  expect(await text('a__pid')).not.toBe(a);
  expect([containers, await text('b__pid'), await finish()]).toEqual([
    [{ image: 'tools' }],
    b,
    'released',
  ]);
});

test('a search that the host holds follows the search and model sections', async () => {
  const asked: string[] = [];
  const { url } = await listening((request, response) => {
    asked.push(String(request.url));
    response.end(JSON.stringify({ choices: [{ message: { content: '[]' } }] }));
  });
  const choosing = (path: string) => ({
    search: { final_choice: true },
    model: { base_url: `${url}/${path}`, name: 'any' },
  });
  const { toolyard, reload, hold } = await reloading();
  const search = await toolyard.createSearch();
  const finish = await hold();
  for (const sections of [{}, choosing('one'), choosing('two')]) {
    await reload(sections);
    await search.find('echo or report');
  }
  await expect(reload({ search: { final_choice: true } })).rejects.toThrow(/needs a model/);
  await reload();
  await search.find('echo or report');
  expect(asked).toEqual(['/one/chat/completions', '/two/chat/completions']);
  expect([toolyard.model, await finish()]).toEqual([undefined, 'released']);
});

test('each call is logged once, by the telemetry section that holds when it ends', async () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const { reload, hold, text } = await reloading();
  await reload({ telemetry: { logs: true } });
  const finish = await hold();
  await reload({ telemetry: { logs: 'debug', traces: true } });
  await finish();
  await reload();
  await text('a__pid');
  const calls = write.mock.calls.filter(([line]) => String(line).includes('"event":"call"'));
  expect(calls.map(([line]) => JSON.parse(String(line)).tool)).toEqual(['a__pid', 'a__wait']);
});

test('a changed store is named in a warning, and the rest is applied', async () => {
  const { reload, warnings, outcome } = await reloading({}, { store: undefined });
  await reload({ store: { redis: 'redis://127.0.0.1:9' }, policy: { validation: false } });
  expect(warnings).toEqual([expect.stringMatching(/"store\.redis".*started again/)]);
  expect(await outcome('a__echo')).toBe('ok');
});

test('if one section fails, none of the others and no extension changes', async () => {
  const { toolyard, reload, outcome } = await reloading({ guards: { access: true } });
  const before = toolyard.config;
  const failing = reload({
    extensions: { b: sample() },
    guards: { access: { tools: { default: 'deny' } } },
    policy: { validation: false, rollouts: { trial: { stable: 'a', candidate: 'b' } } },
    model: { base_url: 'ftp://localhost', name: 'any' },
  });
  await expect(failing).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect([toolyard.config === before, toolyard.rollouts.status()]).toEqual([true, []]);
  expect([await outcome('a__pid'), await outcome('a__echo')]).toEqual(['ok', 'INVALID_ARGUMENTS']);
});

/** Sections whose build waits until the test lets it go on. */
async function slowSections() {
  const { server, url } = await listening(() => {});
  const building = once(server, 'request').then(
    ([, response]) =>
      () =>
        response.end(),
  );
  const transports = [{ package: transportPackage(), options: { type: 'b', gate: url } }];
  return { building, sections: { transports, extensions: { b: { ...sample(), type: 'b' } } } };
}

test('of two reloads at once, the later one holds', async () => {
  const { toolyard, reload } = await reloading();
  const { building, sections } = await slowSections();
  const both = Promise.all([reload(sections), reload({ extensions: { c: sample() } })]);
  (await building)();
  await both;
  expect(toolyard.status().map(({ name }) => name)).toEqual(['c']);
});

test('closing does not wait for a reload, which then starts nothing', async () => {
  const { toolyard, reload } = await reloading();
  const { building, sections } = await slowSections();
  const outcomes = reload(sections);
  const goOn = await building;
  await toolyard.close();
  goOn();
  expect(await outcomes).toMatchObject([{ ok: false, error: { code: 'UNAVAILABLE' } }]);
  expect(toolyard.status()).toEqual([]);
});

test('reloads leave no listener behind', async () => {
  const { toolyard, reload } = await reloading();
  const listeners = new Set<unknown>();
  const on = toolyard.on.bind(toolyard);
  toolyard.on = (event, listener) => {
    const stop = on(event, listener);
    listeners.add(stop);
    return () => listeners.delete(stop) && stop();
  };
  for (const failures of [1, 2, 3])
    await reload({
      policy: { circuit_breaker: { failures } },
      telemetry: { logs: failures > 1 && 'error' },
    });
  expect(listeners.size).toBeGreaterThan(0);
  await reload();
  await expect.poll(() => listeners.size).toBe(0);
});
