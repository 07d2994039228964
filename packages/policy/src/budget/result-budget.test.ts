import type { JsonObject, ToolResult } from '@toolyard/core';
import { expect, test } from 'vitest';
import { text, yard } from '../../test/yard.js';
import { type ResultBudgetOptions, resultBudget } from './result-budget.js';

const caller = { id: 'a', tenant: 'acme' };
const image = (size: number) => ({ type: 'image', mimeType: 'image/png', data: 'A'.repeat(size) });
const nextOf = (result: ToolResult) =>
  (result._meta?.['toolyard/truncated'] as { next?: JsonObject } | undefined)?.next;
const sizeOf = ({ content, structuredContent }: ToolResult) =>
  content.map((part) => part.text ?? part.data).join('').length +
  (JSON.stringify(structuredContent) ?? '').length;

async function answering(result: ToolResult, options: ResultBudgetOptions = {}) {
  const { manager } = await yard(
    { middleware: [resultBudget({ maxChars: 2000, ...options })] },
    {
      x: {
        t: () => result,
        measure: async (_, call) => text(`${sizeOf(await call.callTool('x__t'))}`),
      },
    },
  );
  const call = (fields?: string[]) => manager.callTool('x__t', {}, { caller, fields });
  const read = (args?: JsonObject, who = caller) =>
    manager.callTool('read_result', args, { caller: who });
  return { manager, call, read };
}

test('a result within the budget is untouched', async () => {
  const result = text('x'.repeat(2000));
  expect(await (await answering(result)).call()).toEqual(result);
});

test('the preview and the pages give the whole text, each within budget and with whole characters', async () => {
  const whole = `a${'😀'.repeat(4000)}`;
  const { call, read } = await answering(text(whole));
  let page = await call();
  const pages = [page];
  while (nextOf(page)) {
    expect(page.content.at(-1)?.text).toContain(JSON.stringify(nextOf(page)));
    page = await read(nextOf(page));
    pages.push(page);
  }
  const pieces = pages.map(({ content }) => content[0]?.text ?? '');
  expect(pieces.join('')).toBe(whole);
  expect(pieces.filter((piece) => /\p{Surrogate}/u.test(piece))).toEqual([]);
  expect(Math.max(...pages.map(sizeOf))).toBeLessThanOrEqual(2000);
});

test('text, images and structured content share one budget', async () => {
  const structuredContent = { rows: 'r'.repeat(900) };
  const { call, read } = await answering({
    content: [...text('t'.repeat(500)).content, image(900)],
    structuredContent,
    isError: true,
  });
  const result = await call();
  expect(result).toMatchObject({
    structuredContent,
    isError: true,
    content: [{ type: 'text' }, { type: 'text' }],
  });
  expect(sizeOf(result)).toBeLessThanOrEqual(2000);
  expect((await read(nextOf(result))).content[0]).toEqual(image(900));
});

test('structured content that is too big becomes a preview, unless fields or a tool ask for it', async () => {
  const structuredContent = { id: 7, rows: 'r'.repeat(5000) };
  const { call, manager } = await answering({ content: [], structuredContent });
  const result = await call();
  expect(result.structuredContent).toBeUndefined();
  expect(result.content[0]?.text).toMatch(/^\{"id":7,"rows":"rrr/);
  expect((await call(['id'])).structuredContent).toEqual({ id: 7 });
  expect(await manager.callTool('x__measure')).toEqual(text('5018'));
});

test('a handle works only for its caller', async () => {
  const { call, read, manager } = await answering(text('x'.repeat(5000)));
  const next = nextOf(await call());
  expect((await read(next, { id: 'b', tenant: 'acme' })).isError).toBe(true);
  expect((await read(next, { id: 'a', tenant: 'other' })).isError).toBe(true);
  expect((await manager.callTool('read_result', next)).isError).toBe(true);
  expect((await read({ ...next, part: 9 })).content[0]?.text).toContain('parts 0 to 0');
  expect((await read(next)).isError).toBeUndefined();
});

test('what is kept is bounded in size and time', async () => {
  const small = await answering(text('x'.repeat(5000)), { maxKeptChars: 8000 });
  const [first, second] = [nextOf(await small.call()), nextOf(await small.call())];
  expect([(await small.read(first)).isError, (await small.read(second)).isError]).toEqual([
    true,
    undefined,
  ]);
  const tiny = await answering(text('x'.repeat(5000)), { maxKeptChars: 100 });
  expect((await tiny.call()).content.at(-1)?.text).toContain('too large to keep');
  const brief = await answering(text('x'.repeat(5000)), { keepMs: 10 });
  const next = nextOf(await brief.call());
  await expect.poll(async () => (await brief.read(next)).isError).toBe(true);
});

test("a caller's kept results displace its own, and not another's", async () => {
  const { manager, call, read } = await answering(text('x'.repeat(5000)), { maxKeptChars: 18_000 });
  const quiet = nextOf(await call());
  const busy = { id: 'b', tenant: 'rival' };
  const handles = [];
  for (let count = 0; count < 6; count++)
    handles.push(nextOf(await manager.callTool('x__t', {}, { caller: busy })));
  expect((await read(quiet)).isError).toBeUndefined();
  expect((await read(handles[0], busy)).isError).toBe(true);
  expect((await read(handles[5], busy)).isError).toBeUndefined();
});
