import type { JsonObject } from '@toolyard/core';
import { expect, test } from 'vitest';
import { managerOf } from '../test/tools.js';
import { planFromRequest } from './index.js';

async function asking(answers: string[], inputs?: JsonObject) {
  const manager = await managerOf({
    fetch: { takes: { url: 'string' } },
    shorten: { takes: { text: 'string' }, needs: { text: 'x.fetch.body' } },
    wipe: { writes: true },
  });
  const shortlist = (await manager.listTools()).filter(({ name }) => name === 'x__shorten');
  const prompts: string[] = [];
  const model = {
    complete: async ({ prompt }: { prompt: string }) => answers[prompts.push(prompt) - 1] ?? '',
  };
  return {
    plan: await planFromRequest(manager, 'Shorten example.com', { shortlist, model, inputs }),
    prompts,
  };
}

test('plans the choice of a model that sees only the shortlist, and lets it mend a gap', async () => {
  const { plan, prompts } = await asking([
    '{"targets": ["x__shorten"]}',
    'Here:\n```json\n{"targets": ["x__shorten"], "inputs": {"url": "example.com"}}\n```',
  ]);
  expect(plan).toMatchObject({
    steps: [{ args: { url: 'example.com' } }, { tool: 'x__shorten' }],
    problems: [],
  });
  expect(prompts[1]).toContain('x__fetch needs url');
  expect(prompts.join()).not.toContain('wipe');
});

test("the user's inputs win, and their values are not sent", async () => {
  const { plan, prompts } = await asking(
    ['{"targets": ["x__shorten"], "inputs": {"x__fetch.url": "theirs"}}'],
    { url: 'private' },
  );
  expect(plan.steps[0]?.args).toEqual({ url: 'private' });
  expect(prompts.join()).not.toContain('private');
});

test.for([
  ['{"targets": ["x__wipe"]}', 'not one of the tools offered'],
  ['I cannot.', 'not a JSON object'],
  ['{"targets": []}', 'No tool fits'],
] as const)('refuses the answer %s', async ([answer, message]) => {
  await expect(asking([answer, answer])).rejects.toThrow(message);
});

test('a model is not shown a tool that is only for an app, and cannot choose it', async () => {
  const manager = await managerOf({ read: {}, confirm: { ui: { visibility: ['app'] } } });
  const prompts: string[] = [];
  const model = {
    async complete({ prompt }: { prompt: string }) {
      return JSON.stringify({ targets: [prompts.push(prompt) === 1 ? 'x__confirm' : 'x__read'] });
    },
  };
  const plan = await planFromRequest(manager, 'Go', {
    shortlist: await manager.listTools(),
    model,
  });
  expect(prompts[0]).not.toContain('confirm');
  expect(plan.steps).toMatchObject([{ tool: 'x__read' }]);
});
