import { expect, test } from 'vitest';
import { failure, startApi, startServer } from '../../test/api.js';

test('names every operation, and takes its hints from the method', async () => {
  const api = await startApi({
    '/pets/{id}': {
      get: {},
      put: { operationId: 'save', summary: 'Save', deprecated: true },
      delete: {},
    },
    '/pets': { post: { operationId: 'save' }, get: { operationId: 'get_pets_id' } },
  });
  const tools = (await api.manager.listTools()).map(({ name, description, annotations }) => [
    name,
    description,
    annotations?.readOnlyHint,
    annotations?.idempotentHint,
  ]);
  expect(new Set(tools)).toEqual(
    new Set([
      ['get_pets_id_2', 'GET /pets/{id}', true, true],
      ['save', 'Deprecated. Save', false, true],
      ['delete_pets_id', 'DELETE /pets/{id}', false, true],
      ['save_post_pets', 'POST /pets', false, false],
      ['get_pets_id', 'GET /pets', true, true],
    ]),
  );
  expect(api.warnings).toEqual([expect.stringContaining('repeats the operationId "save"')]);
});

test('an operation that cannot be read costs only itself', async () => {
  const api = await startApi({
    '/a': { get: { parameters: [{ $ref: '#/nowhere' }] }, put: 7, trace: {} },
    '/b': { get: { parameters: [{ name: 'b', in: 'body' }] }, put: { parameters: {} } },
    '/c': {
      get: { requestBody: { required: true } },
      put: { servers: [{ url: 'ftp://127.0.0.1' }] },
    },
    '/d': null,
    '/../out': { get: {} },
    '/%2e\t./out': { put: {} },
    '/e': { $ref: '#/paths/~1e' },
    '/good': { get: { responses: { 200: { $ref: '#/nowhere' } } } },
  });
  expect(await api.names()).toEqual(['get_good']);
  expect(api.warnings.filter((warning) => warning.includes('is left out'))).toHaveLength(11);
});

test('filters by tag and by operation', async () => {
  const tagged = (operationId: string, ...tags: string[]) => ({ operationId, tags });
  const paths = {
    '/': {
      get: tagged('a', 'pets'),
      put: tagged('b', 'pets', 'admin'),
      post: tagged('c'),
      delete: tagged('d', 'pets'),
    },
  };
  const api = await startApi(paths, {
    entry: { tags: ['pets', 'pet'], excluded_tags: 'admin', excluded_tools: ['d'] },
  });
  expect(await api.names()).toEqual(['a']);
  expect(api.warnings).toEqual([expect.stringContaining('Did you mean "pets"?')]);
  await expect(api.manager.callTool('b')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  await expect(startApi(paths, { entry: { excluded_tags: ['Admin'] } })).rejects.toMatchObject(
    failure('CONFIG_INVALID', '"admin"'),
  );
});

test("fills in a server's variables, and lets uri replace every server", async () => {
  const [own, chosen] = [await startServer(), await startServer()];
  const variables = {
    port: { default: new URL(own.origin).port },
    stage: { default: 'live', enum: ['live', 'test'] },
  };
  const paths = {
    '/a': { servers: [{ url: 'http://127.0.0.1:{port}/{stage}', variables }], get: {} },
  };
  const start = (entry: object) => startApi(paths, { entry: { ...entry } });
  await (await start({ server_variables: { stage: 'test' } })).manager.callTool('get_a');
  await (await start({ uri: `${chosen.origin}/base?v=1` })).manager.callTool('get_a');
  expect([...own.received, ...chosen.received].map(({ url }) => url)).toEqual([
    '/test/a',
    '/base/a?v=1',
  ]);
  await expect(start({ server_variables: { stage: 'dev' } })).rejects.toMatchObject(
    failure('CONFIG_INVALID', 'live, test'),
  );
  await expect(start({ server_variables: { stages: 'test' } })).rejects.toMatchObject(
    failure('CONFIG_INVALID', '{stages}'),
  );
});

test.for([undefined, [{ url: '/v1' }], [{ url: 'http://{host}' }]])(
  'asks for uri if a file has the servers %j',
  async (servers) => {
    await expect(startApi({ '/': { get: {} } }, { more: { servers } })).rejects.toMatchObject({
      code: 'CONFIG_INVALID',
      message: expect.stringMatching(/set uri/i),
    });
  },
);
