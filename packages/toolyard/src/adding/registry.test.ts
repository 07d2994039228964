import { resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { complete } from '../../test/adding.js';
import { startRegistry } from '../../test/mcp-registry.js';
import { chooseDraft } from './choose-draft.js';
import { RegistryClient } from './registry-client.js';

const NAME = 'io.github.acme/weather-mcp';
const { signal } = new AbortController();
const stdio = { transport: { type: 'stdio' }, version: '1.2.3' };
const npm = { ...stdio, registryType: 'npm', identifier: '@acme/weather' };
const remote = { type: 'streamable-http', url: 'https://a.example/mcp' };

afterEach(() => void vi.unstubAllEnvs());

async function choose(servers, words = [NAME], more = {}) {
  const { url } = await startRegistry([servers].flat().map((it) => ({ name: NAME, ...it })));
  vi.stubEnv('TOOLYARD_REGISTRY', url);
  return chooseDraft({ words, file: 'toolyard.yaml', signal, ...more });
}

const named = (name: string, more = {}) => ({ type: 'named', name, ...more });
const positional = (more: object) => ({ type: 'positional', ...more });

test.each([
  [npm, 'npx -y @acme/weather@1.2.3'],
  [
    {
      ...npm,
      runtimeArguments: [positional({ value: '-y' })],
      packageArguments: [named('--stdio'), named('--port', { format: 'number' })],
    },
    'npx -y @acme/weather@1.2.3 --stdio',
  ],
  [
    { ...npm, registryBaseUrl: 'https://npm.example' },
    'npx -y --registry=https://npm.example @acme/weather@1.2.3',
  ],
  [
    {
      ...npm,
      packageArguments: [positional({ value: '{"a":"{b}"}' }), named('mode', { default: 'x' })],
    },
    'npx -y @acme/weather@1.2.3 {"a":"{b}"} --mode x',
  ],
  [
    { ...stdio, registryType: 'pypi', identifier: 'weather', registryBaseUrl: 'https://pypi.org' },
    'uvx weather@1.2.3',
  ],
  [
    {
      ...stdio,
      registryType: 'pypi',
      identifier: 'weather',
      runtimeArguments: [
        named('--from', { value: 'weather[mcp]' }),
        positional({ value: 'serve' }),
      ],
    },
    'uvx --from weather[mcp] serve',
  ],
  [
    {
      ...stdio,
      registryType: 'oci',
      identifier: 'acme/weather',
      registryBaseUrl: 'https://ghcr.io',
    },
    'docker run -i --rm ghcr.io/acme/weather:1.2.3',
  ],
  [
    { ...stdio, registryType: 'oci', identifier: `a.example:5000/w@sha256:${'a1'.repeat(32)}` },
    `docker run -i --rm a.example:5000/w@sha256:${'a1'.repeat(32)}`,
  ],
])('runs a package: %#', async (it, line) => {
  expect(await complete(await choose({ packages: [it] }))).toMatchObject({
    line,
    entry: { name: 'weather' },
  });
});

test("fills placeholders, and keeps a container's secrets out of its command line", async () => {
  const image = {
    ...stdio,
    registryType: 'oci',
    identifier: 'acme/weather:2',
    runtimeArguments: [
      positional({ value: 'run' }),
      named('--init', { value: 'true', format: 'boolean' }),
      positional({ value: 'acme/weather' }),
      named('--rm', { description: 'Removes it.', isRequired: true }),
      named('--mount', {
        value: 'src={from},dst={to}',
        variables: { from: { format: 'filepath', isRequired: true }, to: { default: '/data' } },
      }),
      named('-e', {
        value: 'PAT={token}',
        variables: { token: { isSecret: true, isRequired: true } },
      }),
    ],
    environmentVariables: [{ name: 'UNITS', default: 'metric' }, { name: 'DEBUG' }],
  };
  const draft = await choose({ packages: [image] });
  expect(await complete(draft, { answers: ['notes', 's3cret'] })).toMatchObject({
    line: `docker run -i --rm --init --mount src=${resolve('notes')},dst=/data -e UNITS -e PAT acme/weather:2`,
    entry: { envs: { UNITS: 'metric', PAT: '${env:WEATHER_TOKEN}' } },
    secrets: { WEATHER_TOKEN: 's3cret' },
    unset: ['DEBUG'],
  });
  await expect(complete(draft)).rejects.toThrow(/--input from=VALUE\n.*--secret TOKEN/);
});

test('takes inputs from the options, and checks them', async () => {
  const environmentVariables = [
    { name: 'API_KEY', isRequired: true, isSecret: true },
    { name: 'CITY', isRequired: true },
  ];
  const draft = await choose({
    packages: [
      { ...npm, environmentVariables, packageArguments: [named('--port', { format: 'number' })] },
    ],
  });
  const flags = { env: ['CITY=Oslo'], secret: ['API_KEY'], input: ['port=80'] };
  const environment = { API_KEY: 'k' };
  expect(await complete(draft, { flags, environment })).toMatchObject({
    line: expect.stringContaining('--port 80'),
    entry: { envs: { CITY: 'Oslo' }, env_keys: ['API_KEY'] },
    secrets: environment,
  });
  await expect(complete(draft, { flags })).rejects.toThrow('toolyard secret set API_KEY');
  await expect(complete(draft, { flags: { input: ['port=x'] } })).rejects.toThrow(
    'must be a number',
  );
  await expect(complete(draft, { flags: { input: ['prot=1'] } })).rejects.toThrow('It has: port,');
});

test("a publisher's references stay text", async () => {
  const headers = [
    { name: 'X-A', value: '${env:MINE}' },
    { name: 'X-B', default: '$MINE' },
  ];
  const { shown } = await complete(await choose({ remotes: [{ ...remote, headers }] }));
  expect(shown).toContain("X-A: '${env:MINE}'\n  header    X-B: '$MINE'");
});

test('prefers a package, then Streamable HTTP, and follows --via', async () => {
  const sse = { type: 'sse', url: 'https://{tenant}.example/sse', variables: { tenant: {} } };
  const both = { packages: [npm], remotes: [sse, remote] };
  expect(await choose(both)).toMatchObject({
    type: 'stdio',
    origin: { title: expect.stringContaining('--via remote') },
  });
  expect((await choose(both, [NAME], { via: 'remote' })).type).toBe('streamable_http');
  await expect(choose(both, [NAME], { via: 'oci' })).rejects.toThrow(
    'Use --via npm or --via remote',
  );
  const { entry } = await complete(await choose({ remotes: [sse] }), { answers: ['acme'] });
  expect(entry).toMatchObject({ type: 'legacy_sse', uri: 'https://acme.example/sse' });
});

test.each([
  [
    {
      packages: [
        { ...npm, registryType: 'nuget' },
        { ...npm, registryType: 'mcpb' },
      ],
    },
    /"nuget".*"mcpb".*toolyard add NAME -- COMMAND/,
  ],
  [{ packages: [{ ...npm, transport: remote }] }, 'started as an HTTP server'],
  [{ packages: [{ ...npm, identifier: '--call=evil' }] }, 'name or version is not valid'],
  [{ packages: [{ ...npm, version: 'npm:other' }] }, 'name or version is not valid'],
  [{ packages: null }, 'lists no package and no address'],
  [{ packages: [{}] }, 'server.packages.0.registryType has the wrong form'],
  [{ packages: [npm], status: 'deleted' }, 'was deleted from the registry'],
])('says why a server cannot be added: %#', async (server, reason) => {
  await expect(choose(server)).rejects.toThrow(reason);
});

test('takes a version and a name, and warns of a deprecated server', async () => {
  const versions = [
    { version: '1.0.0+a', status: 'deprecated', remotes: [remote] },
    { version: '2.0.0', packages: [npm] },
  ];
  expect(await choose(versions)).toMatchObject({ type: 'stdio', warnings: [] });
  expect(await choose(versions, ['old', `${NAME}@1.0.0+a`])).toMatchObject({
    name: 'old',
    warnings: [expect.stringContaining('is deprecated')],
  });
  await expect(choose(versions, [`${NAME}@3`])).rejects.toThrow('no such version');
  await expect(choose(versions, ['io.github.acme/wether-mcp'])).rejects.toThrow(
    `Did you mean ${NAME}?`,
  );
});

test('searches through the pages, and never takes a match unasked', async () => {
  const servers = ['a', 'b', 'c', 'd', 'e'].map((owner) => ({
    name: `com.${owner}/weather`,
    remotes: [remote],
    status: owner === 'b' ? 'deleted' : 'active',
  }));
  const person = { ask: async () => '4', tell() {} };
  expect((await choose(servers, ['weather'], { person })).origin?.title).toContain('com.e/weather');
  await expect(choose(servers[0], ['weather'])).rejects.toThrow(/com\.a\/weather.*full name/s);
  await expect(choose(servers, ['snow'])).rejects.toThrow('No server in the registry has "snow"');
});

test('stops at ten pages', async () => {
  const { url, requests } = await startRegistry(
    Array.from({ length: 30 }, (_, at) => ({ name: `a/b${at}` })),
  );
  const found = await new RegistryClient(signal, { TOOLYARD_REGISTRY: `${url}/v0.1/` }).search('b');
  expect([found.servers.length, found.hasMore, requests.length]).toEqual([20, true, 10]);
});

test.each([
  [500, '{}', 'status 500'],
  [200, '<html>', 'not JSON'],
  [404, '{}', 'no list of servers'],
])('names the registry when it answers %i with %s', async (status, body, reason) => {
  const url = await serveOnLoopback((_, response) => response.writeHead(status).end(body));
  const searching = new RegistryClient(signal, { TOOLYARD_REGISTRY: url }).search('a');
  await expect(searching).rejects.toThrow(new RegExp(`${url}.*${reason}`));
});

test.each([
  [['https://a.example/mcp'], 'needs a name'],
  [['web', 'npx', 'thing'], 'Put "--" before a command'],
  [['web', 'localhost:3000/mcp'], 'no http(s) URL'],
  [['./server.js'], 'no http(s) URL'],
])('explains %j', async (words, reason) => {
  await expect(choose([], words)).rejects.toThrow(reason);
});
