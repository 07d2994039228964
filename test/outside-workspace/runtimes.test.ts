import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type BuildOptions, build } from 'esbuild';
import { expect, test } from 'vitest';
import { malwareRecord, startOsv } from '../../test-support/osv-server.js';
import { needProgram } from '../../test-support/programs.js';
import { startProxy } from '../../test-support/proxy-server.js';
import { scratchFolder } from '../../test-support/scratch.js';
import { needRuntime, projectWithEverything } from './installs.js';
import { run } from './npm.js';
import { addPrograms, closedPort, HTTP_REPORT, httpServers, serveMcp } from './servers.js';

const timeout = 600_000;
const FORMATS = [
  ['esm', 'mjs'],
  ['cjs', 'cjs'],
] as const;

const external = (name: string) => expect.stringContaining(`mark @toolyard/${name} (or all`);

/** Runs a program with a home of its own and none of this machine's proxies, and gives its report. */
async function reportOf(cwd: string, [file, ...args]: string[], variables: object = {}) {
  const home = scratchFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DO_NOT_TRACK: '1',
    DENO_NO_UPDATE_CHECK: '1',
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, 'no-bus')}`,
    DOCKER_HOST: process.env.DOCKER_HOST,
    OSV_ENDPOINT: process.env.OSV_ENDPOINT,
    ...variables,
  };
  const { stdout, stderr } = await promisify(execFile)(file, args, { cwd, env });
  return JSON.parse(/^\{.*/m.exec(stdout + stderr)?.[0] ?? 'null');
}

/** Bundles a program, with no warning, into a folder that has no node_modules. */
async function bundle(program: string, name: string, options: BuildOptions): Promise<string> {
  const outfile = join(scratchFolder(), name);
  const settings = { entryPoints: [program], outfile, bundle: true, platform: 'node' } as const;
  expect((await build({ ...settings, ...options })).warnings).toEqual([]);
  return outfile;
}

/** Runs host.mjs by this command, and checks all that works in every runtime. Gives the report. */
async function expectWorkingHost(project: string, command: string[]) {
  const { local, started, running } = addPrograms(project);
  const osv = await startOsv([malwareRecord('MAL-2025-1', 'npm', 'bad-server')]);
  const proxy = await startProxy(await serveMcp(true));
  // In the place of npx, so that nothing is downloaded.
  mkdirSync(join(project, 'bin'));
  const script = `#!/bin/sh\nexec "${[local.cmd, ...local.args].join('" "')}"\n`;
  writeFileSync(join(project, 'bin/npx'), script, { mode: 0o755 });
  await run(project, 'node_modules/.bin/toolyard', 'new', 'plugin', 'text.greet');
  const entries = [
    ...(await httpServers()),
    local,
    { type: 'streamable_http', name: 'proxied', uri: 'http://behind-proxy.invalid/mcp' },
    { type: 'stdio', name: 'clean', cmd: 'npx', args: ['-y', 'good-server@1.0.0'] },
    { type: 'stdio', name: 'malware', cmd: 'npx', args: ['-y', 'bad-server@1.0.0'] },
    { type: 'builtin', name: 'developer' },
  ];
  const config = join(project, 'toolyard.yaml');
  const extensions = Object.fromEntries(entries.map((entry) => [entry.name, entry]));
  const sections = { search_paths: [join(project, 'bin')], plugins: { paths: ['text.greet'] } };
  writeFileSync(config, JSON.stringify({ extensions, ...sections }));

  const report = await reportOf(scratchFolder(), [...command, config], {
    OSV_ENDPOINT: osv.url,
    HTTP_PROXY: proxy.url,
    NO_PROXY: '127.0.0.1',
    TOOLYARD_KEYRING: 'off',
    npm_config_registry: await closedPort(),
  });
  expect(report).toMatchObject({
    ...HTTP_REPORT,
    unreachable: expect.stringMatching(/^UNAVAILABLE.*Cannot reach http:..127/),
    stdio: 'piped',
    checked: expect.stringMatching(/^INVALID_ARGUMENTS/),
    proxied: 'relayed',
    clean: 'let in',
    malware: expect.stringContaining('MAL-2025-1'),
    builtin: 'built in\n',
  });
  expect(osv.requests.map((query) => query.package.name)).toContain('good-server');
  expect(new Set(proxy.asked)).toEqual(new Set(['http://behind-proxy.invalid/mcp']));
  expect(started()).toHaveLength(2);
  expect(running()).toEqual([]);
  return report;
}

test.for([
  ['bun', ['--no-install']],
  ['deno', ['run', '--allow-all', '--cached-only']],
] as const)('toolyard works on %s', { timeout }, async ([name, flags], context) => {
  needProgram(context, 'bwrap');
  const [runtime, project] = await Promise.all([
    needRuntime(context, name),
    projectWithEverything(),
  ]);
  const command = (program: string) => [runtime, ...flags, join(project, program)];
  expect((await expectWorkingHost(project, command('host.mjs'))).plugin).toContain(
    'Hello, plugin!',
  );

  const redis = (await closedPort()).replace('http', 'redis');
  expect(await reportOf(project, [...command('own-files.mjs'), redis])).toMatchObject({
    code: expect.stringMatching(/^CONFIG_INVALID.*Run this program on Node/),
    hosts: expect.stringMatching(/^CONFIG_INVALID.*Run Toolyard on Node/),
  });
});

test('core and HTTP work on workerd, with and without nodejs_compat', {
  timeout,
}, async (context) => {
  const [workerd, project] = await Promise.all([
    needRuntime(context, 'workerd'),
    projectWithEverything(),
  ]);
  addPrograms(project);
  // As Wrangler bundles.
  const conditions = ['workerd', 'worker', 'browser'];
  const options = { format: 'esm', platform: 'browser', conditions } as const;
  const folder = join(await bundle(join(project, 'worker.mjs'), 'worker.js', options), '..');

  for (const flags of [[], ['nodejs_compat']]) {
    writeFileSync(
      join(folder, 'config.capnp'),
      `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [
        (name = "internet", network = (allow = ["local"])),
        (name = "main", worker = (
          modules = [(name = "worker.js", esModule = embed "worker.js")],
          bindings = [(name = "ENTRIES", json = ${JSON.stringify(JSON.stringify(await httpServers()))})],
          compatibilityDate = "2026-01-01",
          compatibilityFlags = ${JSON.stringify(flags)},
        )),
      ]);`,
    );
    expect(await reportOf(folder, [workerd, 'test', 'config.capnp'])).toEqual(HTTP_REPORT);
  }
});

test.for(FORMATS)(
  'esbuild bundles of toolyard and of its parts run as %s',
  { timeout },
  async ([format, suffix], context) => {
    needProgram(context, 'bwrap');
    const project = await projectWithEverything();
    const { local, running } = addPrograms(project);
    const command = async (program: string) => [
      process.execPath,
      await bundle(join(project, `${program}.mjs`), `main.${suffix}`, {
        format,
        minify: format === 'esm',
      }),
    ];
    expect((await expectWorkingHost(project, await command('host'))).plugin).toEqual(
      external('plugins'),
    );

    const entries = JSON.stringify([...(await httpServers()), local]);
    const report = await reportOf(scratchFolder(), [...(await command('parts')), entries]);
    expect(report).toEqual({ ...HTTP_REPORT, stdio: 'piped' });
    expect(running()).toEqual([]);

    const redis = (await closedPort()).replace('http', 'redis');
    expect(await reportOf(scratchFolder(), [...(await command('own-files')), redis])).toEqual({
      code: external('code-mode'),
      container: external('launcher-docker'),
      hosts: external('launcher-sandbox'),
      redis: expect.stringContaining(format === 'esm' ? 'as external' : 'ECONNREFUSED'),
      warnings: external('store-keyring'),
    });
  },
);

test('those parts load in a bundle once their packages are external', {
  timeout,
}, async (context) => {
  needProgram(context, 'bwrap');
  const project = await projectWithEverything();
  addPrograms(project);
  const names = [
    'code-mode',
    'launcher-docker',
    'launcher-sandbox',
    'store-redis',
    'store-keyring',
  ];
  const outfile = join(project, 'main.mjs');
  const options = {
    format: 'esm',
    outfile,
    external: names.map((name) => `@toolyard/${name}`),
  } as const;
  await bundle(join(project, 'own-files.mjs'), 'main.mjs', options);
  const redis = (await closedPort()).replace('http', 'redis');
  const report = await reportOf(scratchFolder(), [process.execPath, outfile, redis]);
  expect(report).toMatchObject({
    code: '42',
    container: expect.stringContaining('no Docker engine answers'),
    redis: expect.stringContaining('ECONNREFUSED'),
  });
  expect(JSON.stringify(report)).not.toContain('bundle');
});
