import { exactNumber } from '@toolyard/core/json';
import { expect, test } from 'vitest';
import { failure, startApi } from '../test/api.js';

const content = { 'text/csv': {}, 'application/json': { schema: { type: 'integer' } } };
const PATHS = {
  '/': {
    get: { operationId: 'get', responses: { 200: { content } } },
    head: { operationId: 'head' },
  },
};
const text = (text: string) => ({ type: 'text', text });

function answering(status: number, type: string | undefined, body: string | Buffer, headers = {}) {
  return startApi(PATHS, {
    limits: { maxResponseBytes: 100 },
    answer: (_, response) =>
      response.writeHead(status, { ...(type && { 'content-type': type }), ...headers }).end(body),
  });
}

test.for<[string, number, string | undefined, string | Buffer, object]>([
  [
    'JSON that breaks its schema',
    200,
    'application/json',
    '[{"a":1}]',
    { content: [text('[{"a":1}]')], structuredContent: [{ a: 1 }] },
  ],
  ['broken JSON', 200, 'application/json', '{"a":', { content: [text('{"a":')] }],
  [
    'JSON with a mark and no type',
    200,
    undefined,
    '\ufeff{}',
    { content: [text('{}')], structuredContent: {} },
  ],
  [
    'another charset',
    200,
    'text/plain; charset=koi8-r',
    Buffer.from([0xc4, 0xc1]),
    { content: [text('да')] },
  ],
  ['nothing', 204, undefined, '', { content: [text('HTTP 204 No Content')] }],
  [
    'an image',
    200,
    'image/png',
    Buffer.from([255, 0]),
    { content: [{ type: 'image', data: '/wA=', mimeType: 'image/png' }] },
  ],
  [
    'other bytes',
    200,
    'application/zip',
    Buffer.from([255, 0]),
    {
      content: [
        {
          type: 'resource',
          resource: {
            uri: expect.stringMatching(/\/v1\/$/),
            mimeType: 'application/zip',
            blob: '/wA=',
          },
        },
      ],
    },
  ],
  [
    'a failure',
    404,
    'application/problem+json',
    '{"a":1}',
    {
      isError: true,
      content: [text('HTTP 404 Not Found\n\n{"a":1}')],
      structuredContent: { a: 1 },
    },
  ],
  [
    'a huge failure',
    500,
    'text/html',
    'x'.repeat(101),
    { isError: true, content: [text(expect.stringMatching(/^HTTP 500.*larger than/s))] },
  ],
])('makes a result of %s', async ([, status, type, body, expected]) => {
  const api = await answering(status, type, body);
  expect(await api.manager.callTool('get')).toEqual(expected);
});

test('asks for JSON, keeps its digits, and tells the headers that lead on', async () => {
  const headers = { link: '</?page=2>; rel="next"', etag: '"1"', 'set-cookie': 'a=b' };
  const api = await answering(200, 'application/json', '{"id":8123456789012345677}', headers);
  const { structuredContent, content } = await api.manager.callTool('get');
  expect(api.received[0]?.headers.accept).toMatch(/^application\/json/);
  expect(exactNumber(structuredContent, 'id')).toBe('8123456789012345677');
  expect(content[1]).toEqual(text(`HTTP 200 OK\nlink: ${headers.link}`));
  const [head] = (await api.manager.callTool('head')).content;
  expect(head?.text).toContain('etag: "1"');
  expect(head?.text).not.toContain('cookie');
});

test('hangs up on a body that is too large, and refuses more requests than its limit', async () => {
  const api = await startApi(PATHS, {
    limits: { maxResponseBytes: 100, maxRequests: 1 },
    answer: ({ method }, response) =>
      method === 'GET' ? response.write('x'.repeat(101)) : response.end(),
  });
  const outcomes = await Promise.allSettled([
    api.manager.callTool('get'),
    api.manager.callTool('get'),
  ]);
  expect(outcomes).toMatchObject([
    { reason: failure('TOO_LARGE', 'HTTP 200') },
    { reason: failure('UNAVAILABLE', 'maxRequests') },
  ]);
  expect((await api.manager.callTool('head')).isError).toBeUndefined();
});
