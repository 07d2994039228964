import { expect, test } from 'vitest';
import { harness, names, tool } from '../../test/fakes.js';

const serving = (_meta, options = {}) =>
  harness(options, {
    a: () => ({ listTools: async () => [tool('read'), tool('wipe', { _meta })] }),
  });

test.for([{ available_tools: ['read'] }, { excluded_tools: ['wipe'] }])(
  'a tool that only half says that it is hidden does not get past %j',
  async (filter) => {
    const { manager, add } = serving({ 'toolyard/hidden': 'true', 'toolyard/version_of': 'read' });
    await add('a', filter);
    expect(await names(manager)).toEqual(['a__read']);
  },
);

test('a hidden version that is excluded by its own name is not reached by a redirect', async () => {
  const middleware = [(_call, next) => next({ name: 'a__wipe' })];
  const _meta = { 'toolyard/hidden': true, 'toolyard/version_of': 'read' };
  const { add, answer } = serving(_meta, { middleware });
  await add('a', { excluded_tools: ['wipe'] });
  await expect(answer('a__read')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
});

test('a tool whose tenants are malformed is not offered to everybody', async () => {
  const { manager, add, warnings } = serving({ 'toolyard/tenants': 'north' });
  await add('a');
  expect(await names(manager, { caller: { id: 'u', tenant: 'south' } })).toEqual(['a__read']);
  expect(warnings).toEqual([expect.stringContaining('toolyard/tenants')]);
});
