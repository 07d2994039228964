import { ToolyardError } from '@toolyard/core';
import { exactNumber, parseJson } from '@toolyard/core/json';
import { expect, test, vi } from 'vitest';
import { addFlaky, outcome, text, yard } from '../../test/yard.js';
import { createPolicy } from '../create-policy.js';
import { fallbacks } from './fallbacks.js';

const spare = { t: () => text('spare') };

test('a disabled tool is answered by the first fallback that can, which is named', async () => {
  const middleware = [fallbacks({ main__t: ['gone__t', 'spare__t'] })];
  const { manager } = await yard({ middleware }, { main: { t: () => text('main') }, spare });
  expect(await manager.callTool('main__t')).toEqual(text('main'));
  await manager.disableExtension('main');
  expect(await manager.callTool('main__t')).toEqual({
    content: [
      ...text('spare').content,
      { type: 'text', text: expect.stringContaining('spare__t') },
    ],
    _meta: { 'toolyard/served_by': { tool: 'spare__t', reason: 'UNAVAILABLE' } },
  });
  await manager.disableExtension('spare');
  await expect(manager.callTool('main__t')).rejects.toThrow(
    'No fallback served: gone__t (TOOL_NOT_FOUND), spare__t (UNAVAILABLE)',
  );
});

test('a tool of an extension that never loaded falls back', async () => {
  const { manager } = await yard({ middleware: [fallbacks({ main__t: 'spare__t' })] }, { spare });
  await manager.addExtensions([
    { type: 'stdio', name: 'main', cmd: process.execPath, args: ['-e', 'process.exit(1)'] },
  ]);
  expect((await manager.callTool('main__t')).content[0]?.text).toBe('spare');
});

test.for([
  ['read', 'ok'],
  ['put', 'OUTCOME_UNKNOWN'],
  ['charge', 'OUTCOME_UNKNOWN'],
])('a crash in the middle of %s ends as %s', async ([tool, expected]) => {
  const { manager } = await yard(
    { middleware: [fallbacks({ [`x__${tool}`]: 'spare__t' })] },
    { spare },
  );
  await addFlaky(manager, 'x');
  expect(await outcome(manager.callTool(`x__${tool}`, { fails: 1 }))).toBe(expected);
});

test('a fallback with side effects is not retried on the word of the read-only tool it stood in for', async () => {
  const { middleware } = createPolicy({ retry: { delay: 0 }, fallbacks: { main__t: 'x__charge' } });
  const run = () => Promise.reject(new ToolyardError('UNAVAILABLE', 'Refused.'));
  const { manager } = await yard(
    { middleware },
    { main: { t: { annotations: { readOnlyHint: true }, run } } },
  );
  const runs = await addFlaky(manager, 'x');
  expect(await outcome(manager.callTool('main__t', { fails: 1 }))).toBe('OUTCOME_UNKNOWN');
  expect(runs()).toBe(1);
});

test('a fallback gives no way around a guard', async () => {
  const t = vi.fn(spare.t);
  const call = ({ name }: { name: string }) => {
    if (name === 'spare__t') throw new ToolyardError('FORBIDDEN', 'Not for you.');
  };
  const options = { middleware: [fallbacks({ main__t: 'spare__t' })], guards: [{ call }] };
  const { manager } = await yard(options, { main: spare, spare: { t } });
  await manager.disableExtension('main');
  expect(await outcome(manager.callTool('main__t'))).toBe('UNAVAILABLE');
  expect(t).not.toHaveBeenCalled();
});

test('a result that is one long number keeps its digits through a fallback and a budget', async () => {
  const json = `{"content":[{"type":"text","text":"${'x'.repeat(2000)}"}],"structuredContent":8123456789012345677}`;
  const policy = { fallbacks: { main__t: 'spare__t' }, result_budget: { max_chars: 1000 } };
  const { middleware } = createPolicy(policy);
  const tools = { t: () => Object(parseJson(json)) };
  const { manager } = await yard({ middleware }, { main: tools, spare: tools });
  const digits = async () => exactNumber(await manager.callTool('main__t'), 'structuredContent');
  expect(await digits()).toBe('8123456789012345677');
  await manager.disableExtension('main');
  expect(await digits()).toBe('8123456789012345677');
});
