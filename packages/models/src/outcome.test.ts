import type { Content, ToolResult } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { describe, expect, test } from 'vitest';
import { png, SAMPLES } from '../test/images.js';
import { managerOf } from '../test/manager-of.js';
import { hasHalf } from '../test/provider-rules.js';
import {
  anthropicTools,
  geminiTools,
  type ModelToolsOptions,
  openaiResponsesTools,
  openaiTools,
  type SchemaLoss,
} from './index.js';
import { langchainTools } from './langchain/index.js';

const text = (value: string): Content => ({ type: 'text', text: value });
const image = (bytes: Buffer, mimeType = 'image/png'): Content => ({
  type: 'image',
  data: bytes.toString('base64'),
  mimeType,
});

/** What Anthropic gets when one reply makes `calls` calls that each give this result. */
async function shown(result: ToolResult, calls = 1, options: ModelToolsOptions = {}) {
  const losses: SchemaLoss[] = [];
  const onLoss = (loss: SchemaLoss) => losses.push(loss);
  const { run } = await anthropicTools(await managerOf(() => result), { ...options, onLoss });
  const use = (_: unknown, n: number) => ({ type: 'tool_use', id: `u${n}`, name: 'x__t' });
  const [message] = await run({ content: Array.from({ length: calls }, use) });
  const blocks = message?.content.flatMap(({ content }) => content) ?? [];
  return {
    text: blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n'),
    images: blocks.flatMap((block) => (block.type === 'image' ? block.source : [])),
    losses,
  };
}

describe('an image', () => {
  test.for(SAMPLES)('of the kind $kind is typed and measured by its bytes', async (sample) => {
    const content = [image(sample.bytes, 'image/bmp')];
    const { images, losses } = await shown({ content }, 1, { maxImageSide: 5 });
    expect(images).toEqual([{ type: 'base64', media_type: sample.type, data: content[0]?.data }]);
    expect(losses).toMatchObject([{ tool: 'x__t', path: '/content/0', keyword: 'result' }]);
    expect((await shown({ content }, 1, { maxImageSide: 4 })).text).toContain('5x3 pixels');
    const cut = await shown({ content: [image(sample.bytes.subarray(0, -3), sample.type)] });
    expect(cut).toMatchObject({ images: [], text: expect.stringContaining('cut short') });
  });

  test.for([
    ['too large', () => image(png(1, 1, 4e6))],
    ['8001x1 pixels', () => image(png(8001, 1))],
    ['bytes are none of', () => image(Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'))],
    ['not base64', () => ({ type: 'image', data: 'https://example.com/a.png' })],
    ['no data', () => image(Buffer.alloc(0))],
  ] as const)('is left out, and both model and host are told: %s', async ([reason, part]) => {
    const result = await shown({ content: [text('Saved'), part(), image(png(8000, 1))] });
    expect(result.images).toHaveLength(1);
    expect(result.text).toMatch(new RegExp(`^Saved\n.*left out: .*${reason}`));
    expect(result.losses).toMatchObject([
      { path: '/content/1', message: expect.stringContaining(reason) },
    ]);
  });

  test('is sent as standard base64, however it came', async () => {
    const bytes = png(1, 1, 100);
    const data = bytes.toString('base64');
    const forms = [
      `data:image/png;base64,${data}`,
      data.replace(/.{76}/g, '$&\r\n'),
      bytes.toString('base64url'),
    ];
    const { images } = await shown({
      content: [
        ...forms.map((form) => ({ type: 'image', data: form, mimeType: 'image/png' })),
        { type: 'resource', resource: { uri: 'file:///a.png', text: null, blob: data } },
      ],
    });
    expect(images.map((source) => source.data)).toEqual([data, data, data, data]);
  });

  test.for([
    [100, 101, () => png(2000, 1)],
    [20, 21, () => png(2001, 1)],
    [4, 5, () => png(1, 1, 3.7e6)],
  ] as const)(
    'shares the limits of one request: %i of %i are sent',
    async ([sent, calls, make]) => {
      const { images, losses } = await shown({ content: [image(make())] }, calls);
      expect([images.length, losses.length]).toEqual([sent, 1]);
    },
  );

  test('is not put in an error', async () => {
    expect(await shown({ content: [image(png(1, 1))], isError: true })).toMatchObject({
      text: 'Error: [image image/png]',
      images: [],
      losses: [{ path: '/content/0' }],
    });
  });

  test('that only the program gets is not held to the limits of a provider', async () => {
    const part = image(png(9000, 1));
    const [tool] = await langchainTools(await managerOf(() => ({ content: [part] })));
    const message = await tool?.invoke({ type: 'tool_call', id: 'c', name: 'x__t', args: {} });
    expect(message).toMatchObject({
      content: '[image image/png]',
      artifact: [{ data: part.data }],
    });
  });
});

test('no format carries half of a surrogate pair, and each change is reported', async () => {
  const half = 'ripe \u{1F345}'.slice(0, -1);
  const result = {
    content: [text(`${half} \u{1F345}`), { type: 'resource', resource: { uri: half, text: half } }],
    structuredContent: { [half]: half, path: String.raw`c:\ud83c` },
  };
  const tools = [{ name: 't', description: half, inputSchema: { type: 'object' } }];
  const manager = await managerOf(() => result, tools);
  const name = 'x__t';
  const places: string[] = [];
  const [chat, responses, anthropic, gemini] = await Promise.all([
    openaiTools(manager, { onLoss: ({ keyword, path }) => places.push(keyword + path) }),
    openaiResponsesTools(manager, { strict: true }),
    anthropicTools(manager),
    geminiTools(manager),
  ]);
  const answers = await Promise.all([
    chat.run({ tool_calls: [{ id: 'c', function: { name } }] }),
    responses.run({ output: [{ type: 'function_call', call_id: 'c', name }] }),
    anthropic.run({ content: [{ type: 'tool_use', id: 'c', name }] }),
    gemini.run({ parts: [{ functionCall: { id: null, name, args: null } }] }),
  ]);
  expect(hasHalf([answers, chat.tools, responses.tools, anthropic.tools, gemini.tools])).toBe(
    false,
  );
  expect(answers[0][0]?.content.replaceAll('ripe \ufffd', '_').split('\n')).toEqual([
    '_ \u{1F345}',
    '[_]',
    '_',
    String.raw`{"_":"_","path":"c:\\ud83c"}`,
  ]);
  expect(places).toEqual(['description', 'result/structuredContent', 'result/content']);
});

test.for(['', ' \n', '\x1c\x85'])('the blank text %j is never sent', async (blank) => {
  expect((await shown({ content: [text(blank)] })).text).toBe('Done, with no output.');
  expect((await shown({ content: [text(blank)], isError: true })).text).toMatch(/gave no reason/);
});

test('a text that is too long is cut between characters, and says so', async () => {
  const result = await shown({ content: [text(`a${'\u{1F345}'.repeat(5.3e6)}`)] });
  expect(result.text.length).toBeLessThanOrEqual(10_485_760);
  expect(result.text.slice(-200)).toMatch(/\u{1F345}\n\[The last \d+ characters were left out/u);
  expect(result.losses).toMatchObject([{ message: expect.stringContaining('cut short') }]);
});

test('the end of a long description moves to the parameters', async () => {
  const description = `${'a'.repeat(1022)}\u{1F345} and more`;
  const manager = await managerOf(undefined, [{ name: 't', description, inputSchema: {} }]);
  const { tools, losses } = await openaiTools(manager, { maxDescriptionChars: 1024 });
  expect(tools[0]?.function).toMatchObject({
    description: `${'a'.repeat(1022)}…`,
    parameters: { description: '…\u{1F345} and more' },
  });
  expect(losses).toMatchObject([{ keyword: 'description' }]);
});

describe('structured content', () => {
  const of = (texts: readonly string[], json: string) =>
    shown({ content: texts.map(text), structuredContent: parseJson(json) as object });

  // The shapes are those of FastMCP and of Python's `mcp`.
  test.for([
    [['hello'], '{"result":"hello"}'],
    [['3.0'], '{"result":3.0}'],
    [['true'], '{"result":true}'],
    [['[1,2]'], '{"result":[1,2]}'],
    [['a', 'b'], '{"result":["a","b"]}'],
    [['{\n  "a": 1\n}', '{\n  "a": 2\n}'], '{"result":[{"a":1},{"a":2}]}'],
    [['{\n  "b": "\\u00e9",\n  "a": null\n}'], '{"result":{"a":null,"b":"é"}}'],
    [['"2026-01-02"'], '{"result":"2026-01-02"}'],
    [['hi'], '{"result":[{"type":"text","text":"hi","annotations":null,"_meta":null}]}'],
    [['hi'], '{"type":"text","text":"hi","annotations":null}'],
    [['# Title'], '{"markdown":"# Title"}'],
    [['Found: { "a": 1 }'], '{"a":1}'],
  ] as const)('that repeats %j as %s is not sent again', async ([texts, json]) => {
    expect(await of(texts, json)).toMatchObject({ text: texts.join('\n'), losses: [] });
  });

  test.for([
    [['1', '2', '3'], '[[1,2],[3]]'],
    [['a'], '["a",null]'],
    [['a\nb', 'c'], '["a\\nb","c"]'],
  ] as const)('replaces the parts %j, which blur the list %s', async ([texts, list]) => {
    expect((await of(texts, `{"result":${list}}`)).text).toBe(list);
  });

  test.for([
    [['Found 2'], '{"result":[1,2]}'],
    [['a b'], '{"result":"ab"}'],
    [['hi'], '{"result":[]}'],
    [['hi'], '{"type":"text","text":"hi","language":"en"}'],
    [['9007199254740992'], '{"result":9007199254740993}'],
  ] as const)('that says more than %j is added: %s', async ([texts, json]) => {
    expect((await of(texts, json)).text).toBe(`${texts[0]}\n${json}`);
  });

  test("does not bring an image's data along as text", async () => {
    const part = image(png(1, 1));
    const { data } = part;
    expect(await shown({ content: [part], structuredContent: { result: [part] } })).toMatchObject({
      text: '[image image/png]',
      images: [{ data }],
    });
    expect(await shown({ content: [part], structuredContent: { data, page: 2 } })).toMatchObject({
      text: '[image image/png]\n{"data":"[the data of a part above]","page":2}',
      losses: [{ path: '/structuredContent' }],
    });
  });
});
