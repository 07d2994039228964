import { expect, onTestFinished, test } from 'vitest';
import { ExtensionManager, type Guard } from '../index.js';

test.for([
  ['never ends', () => new Promise(() => {})],
  ['fails', () => Promise.reject(new Error('The search failed.'))],
] as const)('a search for extensions that %s holds nothing up for good', async ([, search]) => {
  const searching: Guard = { attach: ({ expectExtensions }) => expectExtensions(search()) };
  const manager = new ExtensionManager({ guards: [searching], listWaitMs: 20 });
  onTestFinished(() => manager.close());
  const called = manager.callTool('absent__tool').catch(({ code }) => code);
  expect(await Promise.all([manager.listTools(), called, manager.ready()])).toEqual([
    [],
    'TOOL_NOT_FOUND',
    undefined,
  ]);
});
