import { parseJson } from '@toolyard/core/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failure, posting, startApi } from '../../test/api.js';

const get = (operationId: string, ...parameters: object[]) => ({
  get: { operationId, parameters },
});
const refused = (words: string) => failure('INVALID_ARGUMENTS', words);
const VALUES = ['blue', ['blue', 'black'], { R: 100, G: 200 }];

// The table of style examples in the specification.
test.for([
  ['path', 'simple', false, ['blue', 'blue,black', 'R,100,G,200']],
  ['path', 'simple', true, ['blue', 'blue,black', 'R=100,G=200']],
  ['path', 'label', false, ['.blue', '.blue,black', '.R,100,G,200']],
  ['path', 'label', true, ['.blue', '.blue.black', '.R=100.G=200']],
  ['path', 'matrix', false, [';color=blue', ';color=blue,black', ';color=R,100,G,200']],
  ['path', 'matrix', true, [';color=blue', ';color=blue;color=black', ';R=100;G=200']],
  ['query', 'form', false, ['color=blue', 'color=blue,black', 'color=R,100,G,200']],
  ['query', undefined, undefined, ['color=blue', 'color=blue&color=black', 'R=100&G=200']],
  [
    'query',
    'spaceDelimited',
    undefined,
    ['color=blue', 'color=blue%20black', 'color=R%20100%20G%20200'],
  ],
  [
    'query',
    'pipeDelimited',
    false,
    ['color=blue', 'color=blue%7Cblack', 'color=R%7C100%7CG%7C200'],
  ],
  [
    'query',
    'deepObject',
    true,
    ['color=blue', 'color%5B0%5D=blue&color%5B1%5D=black', 'color%5BR%5D=100&color%5BG%5D=200'],
  ],
  ['header', 'simple', false, ['blue', 'blue,black', 'R,100,G,200']],
  ['header', 'simple', true, ['blue', 'blue,black', 'R=100,G=200']],
  ['cookie', 'form', false, ['color=blue', 'color=blue,black', 'color=R,100,G,200']],
  ['cookie', 'form', true, ['color=blue', 'color=blue; color=black', 'R=100; G=200']],
] as const)(
  'writes a %s parameter of style %s, explode %s',
  async ([place, style, explode, expected]) => {
    const path = place === 'path' ? '/{color}' : '/';
    const api = await startApi({
      [path]: get('paint', { name: 'color', in: place, style, explode }),
    });
    const written = [];
    for (const color of VALUES) {
      const { url, headers } = await api.sent('paint', { color });
      written.push(headers.color ?? headers.cookie ?? url.replace(/^\/v1\/\??/, ''));
    }
    expect(written).toEqual(expected);
  },
);

test('keeps reserved characters only where they cannot begin another parameter', async () => {
  const api = await startApi({
    '/find?v=2#again': get(
      'find',
      { name: 'raw', in: 'query', allowReserved: true },
      { name: 'plain', in: 'query' },
      { name: 'json', in: 'query', content: { 'application/json': {} } },
      { name: 'absent', in: 'query' },
    ),
  });
  const args = { raw: 'a/b:c&d=e#f', plain: 'é/ +', json: { a: [1] }, absent: null };
  expect((await api.sent('find', args)).url).toBe(
    '/v1/find?v=2&raw=a/b:c%26d%3De%23f&plain=%C3%A9%2F%20%2B&json=%7B%22a%22%3A%5B1%5D%7D',
  );
  await expect(api.sent('find', { plain: '\ud800' })).rejects.toMatchObject(refused('Unicode'));
  await expect(api.sent('find', { plane: 1 })).rejects.toMatchObject(refused('mean "plain"'));
});

test("no path argument changes the path's shape", async () => {
  const api = await startApi(
    {
      '/users/{id}/keys': get('keys'),
      '/users/me/keys': get('mine'),
      '/tags/{id}': get('tag', { name: 'id', in: 'path', style: 'label', explode: true }),
    },
    { entry: { excluded_tools: ['mine'] } },
  );
  for (const id of [
    '..',
    '.',
    '',
    '/',
    '%2e',
    '%2E%2e',
    '../x',
    'a/../..',
    '..\\x',
    '..;',
    [],
    ['..'],
    [null, null],
    ['', null],
    { a: null },
    'ME',
    null,
    'me',
  ])
    await expect(api.sent('keys', { id }), String(id)).rejects.toMatchObject(refused('not sent'));
  for (const id of ['.', ['', '']])
    await expect(api.sent('tag', { id })).rejects.toMatchObject(refused('another path'));
  expect(api.received).toEqual([]);
  expect((await api.sent('keys', { id: 'a/b?c#d%2e' })).url).toBe(
    '/v1/users/a%2Fb%3Fc%23d%252e/keys',
  );

  const pieces = fc.constantFrom(
    '.',
    '/',
    '\\',
    '?',
    '#',
    '%2f',
    '%',
    '@',
    ':',
    '\t',
    '\n',
    'a',
    '{id}',
    '$&',
  );
  const property = fc.asyncProperty(fc.string({ unit: pieces, maxLength: 4 }), async (id) => {
    const outcome = await api.sent('keys', { id }).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toMatchObject(refused('not sent'));
    else
      expect(outcome.url.split('/').map(decodeURIComponent)).toEqual([
        '',
        'v1',
        'users',
        id,
        'keys',
      ]);
  });
  await fc.assert(property, { seed: 20, numRuns: 60 });
});

test('no path argument reaches another operation, however a server matches paths', async () => {
  const api = await startApi({
    '/jobs/{id}': get('job'),
    '/jobs/{id}/secrets': get('secrets'),
    '/jobs/{id}:cancel': get('cancel'),
    '/{team}/status': get('status'),
  });
  for (const [name, args] of [
    ['job', { id: '7/secrets' }],
    ['job', { id: '7:cancel' }],
    ['status', { team: 'jobs' }],
  ] as const)
    await expect(api.sent(name, args)).rejects.toMatchObject(refused('another operation'));
  expect((await api.sent('job', { id: 'group/7' })).url).toBe('/v1/jobs/group%2F7');
  expect((await api.sent('job', { id: 'status' })).url).toBe('/v1/jobs/status');
  expect((await api.sent('cancel', { id: 7 })).url).toBe('/v1/jobs/7:cancel');
});

test('gives one name in several places an argument for each', async () => {
  const id = (place: string) => ({ name: 'id', in: place, schema: { type: 'string' } });
  const { post } = posting('move', 'application/json', { properties: { id: {} } });
  const shared = [
    id('header'),
    { ...id('query'), required: true },
    id('path'),
    { name: 'body', in: 'query' },
  ];
  const api = await startApi({
    '/{id}': { parameters: shared, post: { ...post, parameters: [id('query')] } },
  });
  expect((await api.schemaOf('move')).required).toEqual(['id', 'request_body']);
  const args = { id: 'p', query_id: 'q', header_id: 'h', body: 'b', request_body: { id: 'j' } };
  const { url, headers, body } = await api.sent('move', args);
  expect([url, headers.id, `${body}`]).toEqual(['/v1/p?id=q&body=b', 'h', '{"id":"j"}']);
});

test('refuses a line break in a header, and encodes one in a cookie', async () => {
  const api = await startApi({
    '/': get('note', { name: 'X-Note', in: 'header' }, { name: 'c', in: 'cookie' }),
  });
  await expect(api.sent('note', { 'X-Note': 'a\r\nX-Admin: 1' })).rejects.toMatchObject(
    refused('line break'),
  );
  expect((await api.sent('note', { c: 'a; admin=1\n' })).headers.cookie).toBe(
    'c=a%3B%20admin%3D1%0A',
  );
});

test('sends long numbers as they were written, wherever they go', async () => {
  const long = '8123456789012345677';
  const { post } = posting('put', 'application/json', { properties: { n: {}, deep: {} } });
  const parameters = [
    { name: 'q', in: 'query' },
    { name: 'h', in: 'header' },
  ];
  const api = await startApi({ '/{id}': { post: { ...post, parameters } } });
  const args = parseJson(`{"id":${long},"q":[${long}],"h":${long},"n":${long},"deep":{"x":1.50}}`);
  const { url, headers, body } = await api.sent('put', Object(args));
  expect([url, headers.h]).toEqual([`/v1/${long}?q=${long}`, long]);
  expect(`${body}`).toBe(`{"n":${long},"deep":{"x":1.50}}`);
});

test('sends JSON, forms, text and bytes', async () => {
  const fields = { properties: { a: {}, list: {}, meta: {}, json: {} } };
  const api = await startApi({
    '/list': posting('list', 'application/vnd.api+json', { type: 'array' }),
    '/form': posting('form', 'application/x-www-form-urlencoded', fields, {
      meta: { style: 'deepObject' },
    }),
    '/xml': posting('xml', 'application/xml', fields),
    '/image': posting('image', 'image/*', undefined),
    '/empty': posting('empty', '*/*', fields),
    '/optional': {
      post: {
        operationId: 'optional',
        requestBody: {
          content: { 'application/json': { schema: { ...fields, required: ['a'] } } },
        },
      },
    },
  });
  const sent = async (name: string, args: object) => {
    const { headers, body } = await api.sent(name, { ...args });
    return `${headers['content-type']} ${body.toString('latin1')}`;
  };
  expect(await sent('list', { body: [1, null] })).toBe('application/vnd.api+json [1,null]');
  expect(
    await sent('form', { a: 'x&y', list: [1, 2], meta: { k: { l: true } }, json: { z: 1 } }),
  ).toBe(
    'application/x-www-form-urlencoded a=x%26y&list=1&list=2&meta%5Bk%5D%5Bl%5D=true&json=%7B%22z%22%3A1%7D',
  );
  expect(await sent('xml', { body: '<a/>' })).toBe('application/xml <a/>');
  expect(await sent('image', { body: { base64: '/wA=', mimeType: 'image/png' } })).toBe(
    'image/png \xff\0',
  );
  expect(await sent('empty', {})).toBe('application/json {}');
  expect(await sent('optional', {})).toBe('undefined ');
  expect((await api.schemaOf('optional')).required).toBeUndefined();
  await expect(sent('list', {})).rejects.toMatchObject(refused('"body" is required'));
  await expect(sent('xml', { body: {} })).rejects.toMatchObject(refused('must be text'));
  await expect(sent('image', { body: { base64: 'no!' } })).rejects.toMatchObject(
    refused('not Base64'),
  );
  await expect(
    sent('image', { body: { text: '', mimeType: 'a/b\r\nX: 1' } }),
  ).rejects.toMatchObject(refused('media type'));
});

test('sends a multipart body that another parser reads back', async () => {
  const file = { type: 'string', format: 'binary' };
  const properties = {
    title: { type: 'string' },
    meta: { type: 'object' },
    cover: file,
    pages: { type: 'array', items: file },
  };
  const api = await startApi({
    '/': posting(
      'upload',
      'multipart/form-data',
      { properties },
      { cover: { contentType: 'image/png, image/gif' } },
    ),
  });
  const { headers, body } = await api.sent('upload', {
    title: 'Två\nrader',
    meta: { a: 1 },
    cover: { base64: '/wA=', filename: 'a"\r\n.png' },
    pages: [{ text: 'one' }, { text: 'two', mimeType: 'text/csv' }],
  });
  const form = await new Response(body, {
    headers: { 'content-type': `${headers['content-type']}` },
  }).formData();
  const parts = [...form].map(async ([name, part]) =>
    typeof part === 'string'
      ? [name, part]
      : [name, part.name, part.type, Buffer.from(await part.arrayBuffer()).toString('latin1')],
  );
  expect(await Promise.all(parts)).toEqual([
    ['title', 'Två\nrader'],
    ['meta', '{"a":1}'],
    ['cover', 'a"\r\n.png', 'image/png', '\xff\0'],
    ['pages', 'pages', 'application/octet-stream', 'one'],
    ['pages', 'pages', 'text/csv', 'two'],
  ]);
});
