import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failure, startManager, startServer } from '../../test/api.js';

const uri = 'http://127.0.0.1';
const YAML = `openapi: 3.1
servers: [{ url: ../v2 }]
x-shared: &shared { in: query, schema: { default: 2024-01-01 } }
paths:
  /días:
    get: { operationId: days, parameters: [{ <<: *shared, name: since }] }
`;

test.for([
  ['UTF-8', Buffer.from(YAML)],
  ['UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le')],
  ['Windows-1252', Buffer.from(YAML.replaceAll('\n', '\r\n'), 'latin1')],
] as const)(
  'reads YAML in %s from a URL, from which a relative server starts',
  async ([, bytes]) => {
    const { origin, received } = await startServer(({ url }, response) =>
      url === '/latest'
        ? response.writeHead(302, { location: '/api/docs/spec' }).end()
        : response.end(bytes),
    );
    const { manager, add } = startManager();
    await add({ spec: `${origin}/latest` });
    expect((await manager.listTools())[0]?.inputSchema.properties).toEqual({
      since: { default: '2024-01-01' },
    });
    await manager.callTool('days');
    expect(received.at(-1)?.url).toBe('/api/v2/d%C3%ADas');
  },
);

test("sends the entry's headers for the description only to the origin of uri", async () => {
  const other = await startServer((_, response) => response.end(YAML));
  const own = await startServer((_, response) =>
    response.writeHead(302, { location: other.origin }).end(),
  );
  const headers = { 'X-Key': 'key-1234' };
  await startManager().add({ spec: own.origin, uri: own.origin, headers });
  await startManager().add({ spec: other.origin, headers });
  const keys = [...own.received, ...other.received].map((request) => request.headers['x-key']);
  expect(keys).toEqual(['key-1234', undefined, undefined]);
});

const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join(
  '\n',
);
test.for([
  ['{"swagger":"2.0"}', 'swagger2openapi'],
  ['asyncapi: 3.0.0', 'AsyncAPI'],
  ['openapi: 4.0.0', '3.0 or 3.1'],
  ['openapi: 3.1.0', 'no operations'],
  ['<!doctype html>', 'HTML'],
  ['', 'is empty'],
  ['a:\n\tb: hunter2', 'not tabs'],
  ['PASSWORD=hunter2', 'not an OpenAPI description'],
  ['{\n"a": 1\n"hunter2": 2}', 'near line 3'],
  [`a0: &a0 [1]\n${bomb}`, 'aliases'],
] as const)('says what is wrong with %j, and does not quote it', async ([text, words]) => {
  const { folder, add } = startManager();
  writeFileSync(join(folder, 'spec'), text);
  const error = await add({ spec: 'spec', uri }).catch((thrown) => thrown);
  expect(error).toMatchObject(failure('CONFIG_INVALID', words));
  expect(error.message).not.toContain('hunter2');
});

test('says why a description cannot be had', async () => {
  const { origin } = await startServer(({ url }, response) =>
    response.writeHead(Number(url.slice(1, 4))).end(),
  );
  for (const [spec, words] of [
    ['gone.yaml', 'ENOENT'],
    ['.', 'not a file'],
    [`${origin}/404?token=abcd`, '/404 answers'],
    [`${origin}/503`, 'Try again'],
  ])
    await expect(startManager().add({ spec })).rejects.toThrow(words);
});

test('reads other documents only where that is allowed', async () => {
  const parameter = (name: string) => JSON.stringify({ name, in: 'query' });
  const remote = await startServer(({ url }, response) =>
    url === '/shared/moved'
      ? response.writeHead(302, { location: '/private' }).end()
      : response.end(parameter('remote')),
  );
  const references = {
    beside: 'parts é/limit.yaml#/limit',
    missing: 'missing.yaml',
    hidden: '.hidden.json',
    above: '../above.json',
    linked: 'link.json',
    remote: `${remote.origin}/shared/p`,
    moved: `${remote.origin}/shared/moved`,
    sibling: `${remote.origin}/shared-not/p`,
    encoded: `${remote.origin}/shared/..%2fprivate`,
  };
  const paths = Object.entries(references).map(([name, $ref]) => [
    `/${name}`,
    { get: { operationId: name, parameters: [{ $ref }] } },
  ]);
  async function listed(outside_refs: unknown) {
    const { manager, folder, add, names, warnings } = startManager();
    const specs = join(folder, 'my specs');
    mkdirSync(join(specs, 'parts é'), { recursive: true });
    writeFileSync(
      join(specs, 'api.json'),
      JSON.stringify({ openapi: '3.1.0', paths: Object.fromEntries(paths) }),
    );
    writeFileSync(
      join(specs, 'parts é/limit.yaml'),
      'limit: { name: limit, in: query, schema: { $ref: tree.yaml } }',
    );
    writeFileSync(join(specs, 'parts é/tree.yaml'), '{ type: array, items: { $ref: "#" } }');
    writeFileSync(join(folder, 'above.json'), parameter('above'));
    writeFileSync(join(specs, '.hidden.json'), parameter('hidden'));
    symlinkSync(join(folder, 'above.json'), join(specs, 'link.json'));
    await add({ spec: 'my specs/api.json', uri, outside_refs });
    expect(warnings.join()).toContain('outside_refs');
    return { names: await names(), first: (await manager.listTools())[0] };
  }
  expect((await listed(undefined)).names).toEqual([]);
  const { names, first } = await listed(true);
  expect(names).toEqual(['beside']);
  expect(first?.inputSchema.properties).toMatchObject({
    limit: { type: 'array', items: { $ref: expect.any(String) } },
  });
  expect(remote.received).toEqual([]);
  expect((await listed(['.', `${remote.origin}/shared`])).names).toEqual([
    'above',
    'beside',
    'linked',
    'remote',
  ]);
  expect(remote.received.map(({ url }) => url).sort()).toEqual(['/shared/moved', '/shared/p']);
});
