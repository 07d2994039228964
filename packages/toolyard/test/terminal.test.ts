import { expect, test } from 'vitest';
import { project } from './project.js';

test('a secret that is typed at the prompt is stored and not shown', async (context) => {
  const { inTerminal, run } = project();
  const terminal = inTerminal(context, 'secret', 'set', 'API_KEY');
  await terminal.answer('Value of API_KEY:', 'typed-in-private');
  const { status, text } = await terminal.ended;
  expect(status).toBe(0);
  expect(text).toContain('Stored API_KEY');
  expect(text).not.toContain('typed-in-private');
  expect((await run('secret', 'check', 'API_KEY')).status).toBe(0);
});
