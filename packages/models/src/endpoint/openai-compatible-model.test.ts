import { expect, test } from 'vitest';
import { completion, serve } from '../../test/endpoint.js';
import { openaiCompatibleModel } from '../index.js';

async function answering(message: object) {
  const sent: unknown[] = [];
  const baseUrl = await serve(({ messages }) => {
    sent.push(...messages);
    return [200, { ...completion(message), usage: null, error: null }];
  });
  return { sent, model: openaiCompatibleModel({ baseUrl, model: 'small', environment: {} }) };
}

test('null in an answer means absent, and is not kept for the next request', async () => {
  const call = { id: null, type: null, index: null, function: { name: 't', arguments: null } };
  const { model } = await answering({
    role: null,
    content: [{ type: 'thinking', text: null }, { text: 'Hm' }],
    refusal: null,
    function_call: null,
    tool_calls: [call, { ...call, id: 7, function: { name: 't', arguments: '' } }],
  });
  const called = { type: 'function', function: { name: 't', arguments: '{}' } };
  expect(await model.chat({ messages: [] })).toEqual({
    role: 'assistant',
    content: 'Hm',
    tool_calls: [
      { ...called, id: expect.stringMatching(/^call_/) },
      { ...called, id: '7' },
    ],
  });
});

test('a turn with neither text nor calls is sent back with a string', async () => {
  const { model, sent } = await answering({ content: null, tool_calls: null, refusal: 'No' });
  const reply = await model.chat({ messages: [] });
  expect(reply).toEqual({ role: 'assistant', content: null, refusal: 'No' });
  await model.chat({ messages: [reply] });
  expect(sent).toEqual([{ ...reply, content: '' }]);
});

test('half of a surrogate pair is never sent', async () => {
  const { model, sent } = await answering({ content: 'ok' });
  await model.complete({ prompt: '\u{1F345} \ud83c \\ud83c' });
  expect(sent).toEqual([{ role: 'user', content: '\u{1F345} \ufffd \\ud83c' }]);
});

test.for([429, 503])('a %i says how long to wait, if the endpoint does', async (status) => {
  const baseUrl = await serve(() => [status, {}, { 'retry-after': '7' }]);
  const model = openaiCompatibleModel({ baseUrl, model: 'small', environment: {} });
  await expect(model.complete({ prompt: 'P' })).rejects.toMatchObject({
    message: expect.stringContaining('Try again in 7 s.'),
    details: { retryAfterMs: 7000 },
  });
});
