import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { brotliCompressSync, createGzip, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { type HttpRequest, openHttpClient, readBody, readEventStream } from './index.js';

const MiB = 2 ** 20;

async function ask(listener: RequestListener, request: Partial<HttpRequest> = {}) {
  const url = new URL('/path?query=1', await serveOnLoopback(listener));
  const client = await openHttpClient({ environment: {} });
  onTestFinished(() => client.close());
  const { signal } = new AbortController();
  return client.send(url, { method: 'POST', headers: {}, body: 'é', signal, ...request });
}

const textOf = async (response) => new TextDecoder().decode(await readBody(response, MiB));

test('a request names its client, and its host is that of the URL', async () => {
  const echo = ({ url, headers }, response) => response.end(JSON.stringify({ url, ...headers }));
  expect(JSON.parse(await textOf(await ask(echo, { headers: { host: 'other' } })))).toMatchObject({
    url: '/path?query=1',
    host: expect.stringMatching(/^127\.0\.0\.1:/),
    'user-agent': 'toolyard',
    accept: '*/*',
    'content-length': '2',
  });
  const named = await ask(echo, { headers: { 'user-agent': 'mine' } });
  expect(JSON.parse(await textOf(named))['user-agent']).toBe('mine');
});

test('early hints are passed over, a redirect is not followed, and headers read as usual', async () => {
  const response = await ask((_, answer) => {
    answer.writeEarlyHints({ link: '</a.css>; rel=preload' });
    answer
      .writeHead(307, { location: '/b', 'set-cookie': ['a=1', 'b=2'], 'X-Two': ['1', '2'] })
      .end();
  });
  expect(response).toMatchObject({ ok: false, status: 307 });
  expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
  expect(['x-TWO', 'constructor'].map((name) => response.headers.get(name))).toEqual([
    '1, 2',
    null,
  ]);
  expect(await textOf(response)).toBe('');
});

test.for([
  ['gzip', gzipSync],
  ['GZIP', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['gzip, identity, br', (text: string) => brotliCompressSync(gzipSync(text))],
  ['utf-8', String],
] as const)('a body in %s is read', async ([encoding, encode]) => {
  const text = 'häng '.repeat(50_000);
  const response = await ask((_, answer) =>
    answer.writeHead(200, { 'content-encoding': encoding }).end(encode(text)),
  );
  expect(await textOf(response)).toBe(text);
});

test('the limit holds for what a body unpacks to, and one that is damaged fails', async () => {
  const packed = (body) =>
    ask((_, answer) => answer.writeHead(200, { 'content-encoding': 'gzip' }).end(body));
  const huge = await packed(gzipSync(Buffer.alloc(8 * MiB)));
  await expect(textOf(huge)).rejects.toMatchObject({ code: 'TOO_LARGE' });
  await expect(textOf(await packed('plain'))).rejects.toThrow('incorrect header check');
});

test('compressed events arrive one by one, and leaving hangs up', async () => {
  let closed: Promise<unknown> | undefined;
  const response = await ask((_, answer) => {
    closed = once(answer, 'close');
    const gzip = createGzip();
    gzip.pipe(answer.writeHead(200, { 'content-encoding': 'gzip' }));
    gzip.write('data: first\n\n');
    gzip.flush();
  });
  const events = readEventStream(response, { maxBytes: MiB });
  expect((await events.next()).value).toBe('first');
  await events.return(undefined);
  await closed;
});

test('a server is held up while its body is not read, and then all of it arrives', async () => {
  let written = 0;
  const response = await ask(async (_, answer) => {
    for (; written < 64; written++) {
      if (!answer.write(Buffer.alloc(MiB, written))) await once(answer, 'drain');
    }
    answer.end();
  });
  let before = -1;
  const progress = () => {
    const more = written - before;
    before = written;
    return more;
  };
  await expect.poll(progress).toBe(0);
  expect(written).toBeLessThan(64);
  const body = await readBody(response, 64 * MiB);
  expect([body.length, body[MiB], body.at(-1)]).toEqual([64 * MiB, 1, 63]);
});

test('what came before a break is read, and then the break is an error', async () => {
  const response = await ask((_, answer) => answer.write('data: last\n\n', () => answer.destroy()));
  const events = readEventStream(response, { maxBytes: MiB });
  expect((await events.next()).value).toBe('last');
  await expect(events.next()).rejects.toThrow('other side closed');
});

test('all that came compressed before a break is read too', async () => {
  const packed = gzipSync(`data: ${'x'.repeat(MiB)}\n\n`);
  const response = await ask((_, answer) =>
    answer.writeHead(200, { 'content-encoding': 'gzip' }).write(packed, () => answer.destroy()),
  );
  const events = readEventStream(response, { maxBytes: MiB });
  expect((await events.next()).value).toHaveLength(MiB);
  await expect(events.next()).rejects.toThrow('other side closed');
});

test('a whole body is not lost when the server hangs up before it is read', async () => {
  let closed: Promise<unknown> | undefined;
  const response = await ask(({ socket }, answer) => {
    closed = once(socket, 'close');
    answer.end('x'.repeat(2 ** 16), () => socket.end());
  });
  await closed;
  expect(await textOf(response)).toHaveLength(2 ** 16);
});

test('an abort ends the unpacking of a body that has arrived', async () => {
  const controller = new AbortController();
  const packed = gzipSync(Buffer.alloc(MiB));
  const response = await ask(
    (_, answer) => answer.writeHead(200, { 'content-encoding': 'gzip' }).end(packed),
    { signal: controller.signal },
  );
  controller.abort(new Error('Enough'));
  await expect(textOf(response)).rejects.toThrow('Enough');
});

test.for(['head', 'body'])(
  'an abort while waiting for the %s gives its reason, and hangs up',
  async (part) => {
    const controller = new AbortController();
    const reason = new Error('Enough');
    let closed: Promise<unknown> | undefined;
    const response = ask(
      (_, answer) => {
        closed = once(answer, 'close');
        if (part === 'head') controller.abort(reason);
        else answer.write('begun');
      },
      { signal: controller.signal },
    );
    const read = response.then((head) => {
      controller.abort(reason);
      return textOf(head);
    });
    await expect(read).rejects.toBe(reason);
    await closed;
  },
);
