import { expect, test } from 'vitest';
import { type ChatRequest, completion, serve } from '../../models/test/endpoint.js';
import { project } from './project.js';

/** A project whose model answers every request in the same way. */
async function withModel(status: number, body: unknown) {
  const requests: (ChatRequest & { authorization?: string })[] = [];
  const base_url = await serve((request, { headers }) => {
    requests.push({ ...request, authorization: headers.authorization });
    return [status, body];
  });
  const { write, server, start } = project();
  write({
    extensions: { a: server('a') },
    model: { base_url, name: 'small', api_key_env: 'MODEL_KEY' },
  });
  const ask = (...words: string[]) =>
    start(['run', '--json', '--ask', ...words], { env: { MODEL_KEY: 'sk-very-secret' } }).ended;
  return { ask, requests };
}
const choosing = (targets: string[], inputs = {}) =>
  withModel(200, completion({ content: JSON.stringify({ targets, inputs }) }));

test('--ask shortlists, lets the model choose, plans and runs', async () => {
  const { ask, requests } = await choosing(['a__weather'], { code: 7, city: null });
  const { status, json } = await ask('The forecast for the city with code 7');
  expect(json.steps).toMatchObject([
    { tool: 'a__find_city', args: { code: 7 } },
    { result: { structuredContent: { forecast: 'sun in city 7' } } },
  ]);
  expect(status).toBe(0);
  expect(requests).toMatchObject([{ model: 'small', authorization: 'Bearer sk-very-secret' }]);
  expect(JSON.stringify(requests)).not.toContain('a__variable');
});

test('a few tools are all offered if no word matches, and a given input wins', async () => {
  const { ask } = await choosing(['a__weather'], { code: 7 });
  const { json } = await ask('Umbrella?', 'code=8', '--dry-run');
  expect(json.plan.steps[0].args).toEqual({ code: 8 });
  expect(json.steps).toBeUndefined();
});

test('a model that refuses fails the command, without showing the key', async () => {
  const { ask } = await withModel(401, { error: { message: 'Wrong key sk-very-secret' } });
  const { status, json, stdout, stderr } = await ask('The forecast');
  expect([status, json.error.code]).toEqual([1, 'AUTH_REQUIRED']);
  expect(stdout + stderr).not.toContain('very-secret');
});

test('an input has the type that its own step wants, however the step is named', async () => {
  const { write, server, run } = project();
  write({ extensions: { a: server('a') } });
  const { json } = await run('run', 'a.mirror', 'a.mirror.zip=12345', 'count=2', '--json');
  expect(json.steps[0].result.structuredContent).toEqual({ zip: '12345', count: 2 });
});
