import { expect, test } from 'vitest';
import { project } from '../../test/project.js';

test('the telemetry section writes a line of JSON for each call, and names a wrong field', async () => {
  const { write, run } = project();
  const extensions = { todo: { type: 'platform' } };
  write({ extensions, telemetry: { logs: true } });
  const { stderr } = await run('call', 'todo__missing', '--json');
  expect(
    stderr.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : [])),
  ).toContainEqual(
    expect.objectContaining({ event: 'call', tool: 'todo__missing', level: 'error' }),
  );
  write({ extensions, telemetry: { logs: 'loud' } });
  expect((await run('list', '--json')).json.error.message).toMatch(/^telemetry\.logs: write true/);
});
