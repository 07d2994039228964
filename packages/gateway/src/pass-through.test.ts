import { describe, expect, test } from 'vitest';
import {
  clientOf,
  type Era,
  entry,
  listening,
  managerOf,
  overHttp,
  overStdio,
  post,
  textOf,
} from '../test/gateways.js';

const ERAS: Era[] = ['legacy', 'modern'];
const WAYS = ['stdio', 'HTTP'].flatMap((way) =>
  ERAS.flatMap((era) => ERAS.map((extension) => ({ way, era, extension }))),
);

test.for(WAYS)(
  'everything passes between a $era client on $way and a $extension extension',
  async ({ way, era, extension }) => {
    const manager = await managerOf(entry(extension));
    const pipe = way === 'stdio' ? overStdio(manager) : overHttp((await listening(manager)).url);
    const { client, text } = await clientOf(era, pipe);
    const heard: unknown[] = [];
    client.setNotificationHandler(
      'notifications/message',
      ({ params }) => void heard.push(params.data),
    );
    client.setNotificationHandler(
      'notifications/resources/updated',
      ({ params }) => void heard.push(params.uri),
    );
    for (const list of ['tools', 'prompts'] as const) {
      client.setNotificationHandler(
        `notifications/${list}/list_changed`,
        () => void heard.push(list),
      );
    }

    expect(client.getInstructions()).toContain('Echo often.');
    const [first] = (await client.listTools()).tools;
    expect(Object.keys(first ?? {}).sort()).toEqual(['description', 'inputSchema', 'name']);
    expect(await text('s__echo', { text: 'hé' })).toBe('hé');
    expect(await text('s__ask')).toBe('Who? Ada');
    expect(await text('s__sample')).toBe('by Ada');

    expect((await client.listResources()).resources).toEqual([{ uri: 'note://one', name: 'one' }]);
    expect((await client.readResource({ uri: 'note://one' })).contents).toEqual([
      { uri: 'note://one', text: 'One.' },
    ]);
    await expect(client.readResource({ uri: 'note://two' })).rejects.toMatchObject({
      data: { uri: 'note://two' },
    });
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['s__greet']);
    const { messages } = await client.getPrompt({ name: 's__greet', arguments: { name: 'Bo' } });
    expect(messages[0]?.content).toEqual({ type: 'text', text: 'Greet Bo.' });
    const { completion } = await client.complete({
      ref: { type: 'ref/prompt', name: 's__greet' },
      argument: { name: 'name', value: 'A' },
    });
    expect(completion.values).toEqual(['Ada']);

    if (era === 'legacy') await client.setLoggingLevel('info');
    const _meta = era === 'modern' ? { 'io.modelcontextprotocol/logLevel': 'info' } : {};
    await client.callTool({ name: 's__report', _meta });
    await expect
      .poll(() => heard.filter((data) => data === 'loud' || data === 'quiet'))
      .toEqual(['loud']);

    const abort = new AbortController();
    await expect(
      text('s__wait', {}, { signal: abort.signal, onprogress: () => abort.abort() }),
    ).rejects.toThrow();
    await expect.poll(() => text('s__cancelled')).toBe('1');

    if (era === 'legacy') await client.subscribeResource({ uri: 'note://one' });
    else
      await client.listen({
        toolsListChanged: true,
        promptsListChanged: true,
        resourceSubscriptions: ['note://one'],
      });
    heard.length = 0;
    await text('s__grow');
    await text('s__touch');
    await expect.poll(() => heard).toEqual(expect.arrayContaining(['tools', 'note://one']));
    expect(await text('s__extra')).toBe('extra');
    await manager.removeExtension('s');
    await expect.poll(() => heard).toContain('prompts');
  },
);

describe.for(ERAS)('with %s clients, a question', (era) => {
  async function twoClients(extension: Era) {
    const { url } = await listening(await managerOf(entry(extension)));
    return [
      await clientOf(era, overHttp(url), 'Ada'),
      await clientOf(era, overHttp(url), 'Bo'),
      url,
    ] as const;
  }

  test('reaches only the client whose call caused it', async () => {
    const [ada, bo] = await twoClients('modern');
    const answers = await Promise.all([
      ada.text('s__ask', { message: 'One?' }),
      bo.text('s__ask', { message: 'Two?' }),
    ]);
    expect(answers).toEqual(['One? Ada', 'Two? Bo']);
    expect([ada.asked, bo.asked]).toEqual([['One?'], ['Two?']]);
  });

  test('is refused where its cause cannot be known, or the client cannot answer', async () => {
    const [ada, bo, url] = await twoClients('legacy');
    const mute = await clientOf(era, overHttp(url), 'Cy', {});
    expect(await mute.text('s__ask')).toContain('has not declared the capability "elicitation"');

    const abort = new AbortController();
    let waiting: Promise<unknown> | undefined;
    await new Promise((onprogress) => {
      waiting = bo.text('s__wait', {}, { signal: abort.signal, onprogress });
    });
    expect(await ada.text('s__ask')).toContain('cannot tell which client');
    abort.abort();
    await expect(waiting).rejects.toThrow();
    await expect.poll(() => ada.text('s__cancelled')).toBe('1');
    // The extension may still be working on the cancelled call.
    expect(await ada.text('s__ask')).toContain('cannot tell which client');
    expect([ada.asked, bo.asked]).toEqual([[], []]);
  });
});

describe("an older extension's question amid several calls of one client", () => {
  const KNOWN: [string, Era][] = [
    ['stdio', 'legacy'],
    ['stdio', 'modern'],
    ['HTTP', 'legacy'],
  ];

  test.for(KNOWN)('reaches it on %s, if it is %s', async ([way, era]) => {
    const manager = await managerOf(entry('legacy'));
    const pipe = way === 'stdio' ? overStdio(manager) : overHttp((await listening(manager)).url);
    const { client, text } = await clientOf(era, pipe);
    const asks = ['One?', 'Two?'].map((message) => text('s__ask', { message }));
    expect(await Promise.all(asks)).toEqual(['One? Ada', 'Two? Ada']);

    // The question goes with the later call, which has ended by the time of the answer.
    const ended = new Promise((resolve) =>
      manager.on('call', ({ tool }) => tool === 's__wait' && resolve(tool)),
    );
    client.setRequestHandler('elicitation/create', async () => {
      await manager.callTool('s__release');
      await ended;
      return { action: 'accept', content: { name: 'Bo' } };
    });
    let asking: Promise<string> | undefined;
    await new Promise((onprogress) => {
      asking = text('s__ask', { late: true }, { onprogress });
    });
    expect(await Promise.all([asking, text('s__wait')])).toEqual(['Who? Bo', 'released']);
  });

  test('is refused when they only have the same caller', async () => {
    const manager = await managerOf(entry('legacy'));
    const ada = await clientOf('legacy', overStdio(manager));
    const bo = await clientOf('legacy', overStdio(manager));
    let asking: Promise<string> | undefined;
    await new Promise((onprogress) => {
      asking = ada.text('s__ask', { late: true }, { onprogress });
    });
    const waiting = bo.text('s__wait');
    expect(await asking).toContain('cannot tell which client');
    await ada.text('s__release');
    await waiting;
  });
});

test('a client on HTTP gives its roots to no older extension, which would keep them for all', async () => {
  const answers = ERAS.map(async (extension) => {
    const { url } = await listening(await managerOf(entry(extension)));
    const { client, text } = await clientOf('legacy', overHttp(url), 'Ada', { roots: {} });
    client.setRequestHandler('roots/list', () => ({ roots: [{ uri: 'file:///' }] }));
    return text('s__roots');
  });
  expect(await Promise.all(answers)).toEqual([
    expect.stringContaining('roots/list is refused'),
    'file:///',
  ]);
});

test("a modern extension's rounds need nothing of the replica that began them", async () => {
  const [one, two] = await Promise.all(
    [1, 2].map(async () => (await listening(await managerOf(entry('modern')))).url),
  );
  const { result } = await post(`${one}`, 'tools/call', { name: 's__ask' });
  expect(result).toMatchObject({
    resultType: 'input_required',
    inputRequests: { who: { method: 'elicitation/create' } },
  });
  const inputResponses = { who: { action: 'accept', content: { name: 'Ada' } } };
  const next = await post(`${two}`, 'tools/call', {
    name: 's__ask',
    inputResponses,
    requestState: result.requestState,
  });
  expect(textOf(next.result)).toBe('Who? Ada');
});
