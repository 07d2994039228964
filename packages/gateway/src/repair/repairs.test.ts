import { messageOf } from '@toolyard/core';
import { expect, test } from 'vitest';
import type { Revision } from '../../../../test-support/mcp-schemas.js';
import { clientOf, managerOfTools, overStdio } from '../../test/gateways.js';
import { sloppyManager, watchedClient } from '../../test/watched-clients.js';
import { toolResult } from './results.js';

const ID = '8123456789012345677';
const text = (value: unknown) => ({ type: 'text', text: value });

async function connected(revision: Revision = '2025-11-25') {
  const { manager, set } = await sloppyManager();
  const logged: string[] = [];
  const pipe = overStdio(manager, { onError: (error) => logged.push(messageOf(error)) });
  const line = revision === '2026-07-28' ? '2.x' : '1.x';
  return { set, logged, ...(await watchedClient(line, revision, pipe)) };
}

test('a malformed part keeps what it says, and each repair is logged once without it', async () => {
  const { say, logged, faults } = await connected();
  const png = { type: 'image', data: 'iVBORw0KGgo=', mimeType: 'image/png' };
  const blob = { uri: 'a://b', blob: 'aGk=' };
  const cases = [
    [{ ...text('secret'), annotations: null, _meta: null }, text('secret')],
    [
      { ...text('a'), annotations: { audience: 'user', priority: 5 } },
      { ...text('a'), annotations: { audience: ['user'] } },
    ],
    [text({ secret: 9 }), text('{"secret":9}')],
    [{ rows: 9 }, text('{"rows":9}')],
    [{ type: 'markdown', text: '# a' }, text('# a')],
    [{ type: 'json', json: [1] }, text('{"type":"json","json":[1]}')],
    [{ type: 'image', data: 'iVBO\nRw0KGgo' }, png],
    [{ ...png, data: 'data:image/png;base64,iVBORw0KGgo=' }, png],
    [{ ...png, data: "b'iVBORw0KGgo='" }, png],
    [{ type: 'image', source: { data: png.data, media_type: 'image/png' } }, png],
    [
      { ...png, data: '-_8' },
      { ...png, data: '+/8=' },
    ],
    [{ ...png, data: '<svg/>' }, text('The data of this image is not base64: <svg/>')],
    [
      { type: 'resource', resource: { ...blob, text: '' } },
      { type: 'resource', resource: blob },
    ],
    [
      { type: 'resource', ...blob },
      { type: 'resource', resource: blob },
    ],
    [
      { type: 'resource', resource: { ...blob, blob: 'Hi!' } },
      { type: 'resource', resource: { uri: 'a://b', text: 'Hi!' } },
    ],
    [
      { type: 'resource_link', uri: 'a://b', size: '7' },
      { type: 'resource_link', uri: 'a://b', name: 'a://b', size: 7 },
    ],
  ];
  const sloppy = { content: cases.map(([given]) => given), isError: null };
  expect(await say(sloppy)).toEqual({ content: cases.map(([, sent]) => sent) });
  const once = [...logged];
  await say(sloppy);
  expect([logged, faults]).toEqual([once, []]);
  expect(logged.join()).toContain('The gateway changed a result of "s__say": "size" was malformed');
  expect(logged.join()).not.toContain('secret');
});

test('a sound result is not copied', () => {
  const annotations = { audience: ['user'], priority: 1, lastModified: '2025-01-02T03:04:05Z' };
  const content = [
    { ...text('a'), annotations, novel: null },
    { type: 'audio', data: 'aGk=', mimeType: 'audio/wav' },
    { type: 'resource', resource: { uri: 'a://b', blob: 'aGk=' } },
    { type: 'resource_link', uri: 'a://b', name: 'b', icons: [{ src: 'a://c' }] },
  ];
  const result = { content, isError: false, _meta: { a: 1 } };
  expect(toolResult(result, '2025-11-25', expect.unreachable)).toBe(result);
});

test('numbers keep their digits through a repair', async () => {
  const { say, received } = await connected('2025-03-26');
  const parts = `{"type":"text","text":${ID}},{"type":"row","id":${ID}},{"type":"text","text":"a","row":${ID},"_meta":7}`;
  await say(
    `"result":{"content":[${parts}],"structuredContent":{"n":${ID},"m":1},"total":${ID},"_meta":[]}`,
  );
  expect(received.at(-1)?.match(/8123\d+/g)).toEqual(Array(6).fill(ID));

  // This text has rounded the number, so it does not say what the data does.
  const rounded = JSON.stringify(text(`{"n":${Number(ID)}}`));
  const { content } = await say(
    `"result":{"content":[${rounded}],"structuredContent":{"n":${ID}}}`,
  );
  expect(JSON.stringify(content)).toContain(ID);
});

test.for([
  ['2024-11-05', ['text', 'resource', 'text']],
  ['2025-03-26', ['text', 'audio', 'text']],
  ['2025-06-18', ['resource_link', 'audio']],
] as const)('a %s client gets the kinds of content that it has', async ([revision, types]) => {
  const { client, set, say, faults } = await connected(revision);
  const link = { type: 'resource_link', uri: 'note://one', name: 'one' };
  const audio = { type: 'audio', data: 'aGk=', mimeType: 'audio/wav' };
  const { content } = await say({ content: [link, audio], structuredContent: { n: 9 } });
  expect(content).toMatchObject(types.map((type) => ({ type })));
  expect(JSON.stringify(content)).toMatch(/note:\/\/one.*aGk=/);

  // FastMCP's wrapper says nothing that the text does not.
  const wrapped = { content: [text('a'), text('2')], structuredContent: { result: ['a', 2] } };
  expect(await say(wrapped)).toEqual(wrapped);
  const image = { type: 'image', data: 'aGkh'.repeat(100), mimeType: 'image/png' };
  const twice = await say({ content: [image], structuredContent: { content: [image] } });
  expect(JSON.stringify(twice.content).split(image.data)).toHaveLength(2);

  await set([], {
    'prompts/list': { prompts: [{ name: 'p' }] },
    'prompts/get': { messages: [{ role: 'system', content: link }] },
  });
  const { messages } = await client.getPrompt({ name: 's__p' });
  expect(messages).toMatchObject([{ role: 'user', content: { type: types[0] } }]);
  expect(faults).toEqual([]);
});

test.for([
  ['2025-06-18', [-32603, -32603, -32002]],
  ['2025-11-25', [-32042, -32603, -32002]],
  ['2026-07-28', [-32603, -32021, -32602]],
] as const)('a %s client gets the error codes that it has', async ([revision, codes]) => {
  const { client, set, received, faults } = await connected(revision);
  const url = 'https://shed.example/login';
  const errors = [
    { code: -32042, message: 'Log in.', data: { elicitations: [{ url }] } },
    { code: -32021, message: 'Ask.', data: { requiredCapabilities: { sampling: true } } },
    { code: -32002, message: 'Gone.' },
  ];
  const sent = [];
  for (const error of errors) {
    await set([], {
      'prompts/list': { prompts: [{ name: 'p' }] },
      'prompts/get': `"error":${JSON.stringify(error)}`,
    });
    await expect(client.getPrompt({ name: 's__p' })).rejects.toThrow(error.message);
    sent.push(JSON.parse(`${received.findLast((line) => line.includes('"error"'))}`).error);
  }
  expect(sent.map(({ code }) => code)).toEqual(codes);
  expect(codes[0] === -32042 ? sent[0].data.elicitations[0].url : sent[0].message).toContain(url);
  expect(faults).toEqual([]);
});

test('a client is told that there are more completions than it may be sent', async () => {
  const { client, set } = await connected();
  const values = Array.from({ length: 150 }, (_, index) => `${index}`);
  await set([], {
    'prompts/list': { prompts: [{ name: 'p' }] },
    'completion/complete': { completion: { values } },
  });
  const ref = { type: 'ref/prompt', name: 's__p' } as const;
  const { completion } = await client.complete({ ref, argument: { name: 'a', value: '' } });
  expect(completion).toEqual({ values: values.slice(0, 100), total: 150, hasMore: true });
});

test('progress that JSON cannot hold is left out', async () => {
  const manager = await managerOfTools(
    [{ name: 't', inputSchema: { type: 'object' } }],
    (_, __, call) => {
      call.notify({ type: 'progress', progress: Number.NaN });
      call.notify({ type: 'progress', progress: 1, total: Number.POSITIVE_INFINITY });
      return { content: [] };
    },
  );
  const { client } = await clientOf('legacy', overStdio(manager));
  const heard: unknown[] = [];
  client.onerror = (error) => heard.push(error);
  await client.callTool({ name: 's__t' }, { onprogress: (progress) => heard.push(progress) });
  expect(heard).toEqual([{ progress: 1 }]);
});
