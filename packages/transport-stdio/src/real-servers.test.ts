import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { openManager } from '../test/harness.js';

test('the official everything server: tools, tasks, progress, sampling, resources and prompts', async () => {
  const script = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  const sampling = () => ({
    role: 'assistant',
    model: 'm',
    content: { type: 'text', text: 'sampled' },
  });
  const elicitation = () => ({ action: 'accept', content: { interpretation: 'snake' } });
  const { manager, text } = openManager({ handlers: { sampling, elicitation } });
  await manager.addExtension({ type: 'stdio', name: 'e', cmd: 'node', args: [script] });

  expect(await text('e__get-sum', { a: 2, b: 3 })).toContain('5');
  const steps: number[] = [];
  await text(
    'e__trigger-long-running-operation',
    { duration: 0.03, steps: 3 },
    { onProgress: ({ progress }) => steps.push(progress) },
  );
  expect(steps).toEqual([1, 2, 3]);
  expect(await text('e__trigger-sampling-request', { prompt: 'hi' })).toContain('sampled');

  const research = 'e__simulate-research-query';
  const { handle } = await manager.startTask(research, { topic: 'python', ambiguous: true });
  const [report, answered] = await Promise.all([
    text(research, { topic: 'tides' }),
    manager.waitForTask(handle),
  ]);
  expect(report).toContain('Research Report: tides');
  expect(answered.content[0]?.text).toContain('Research Report: python (snake)');

  const [resource] = await manager.listResources();
  expect((await manager.readResource(resource?.uri ?? '')).contents).toHaveLength(1);
  expect(await manager.listResourceTemplates()).not.toEqual([]);
  expect((await manager.getPrompt('e__simple-prompt')).messages).toHaveLength(1);
  expect(await manager.listInstructions()).toHaveLength(1);
});

test('mcp-server-time through uvx', { timeout: 180_000 }, async (context) => {
  needProgram(context, 'uvx');
  const { manager, text } = openManager();
  const args = ['mcp-server-time', '--local-timezone', 'UTC'];
  await manager.addExtension({
    type: 'stdio',
    name: 'time',
    cmd: 'uvx',
    args,
    startup_timeout: 170,
  });
  const conversion = { source_timezone: 'UTC', time: '12:00', target_timezone: 'Asia/Tokyo' };
  expect(await text('time__convert_time', conversion)).toContain('T21:00:00+09:00');
});
