import { expect, test } from 'vitest';
import { harness } from '../../test/fakes.js';

test('fields that are no list are refused before the tool runs', async () => {
  const { add, answer, runs } = harness();
  await add('a');
  await expect(answer('a__echo', {}, { fields: 'id' })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
  });
  expect(runs[0].calls).toEqual([]);
});

test.for(['dispatchToolCall', 'startTask'])(
  '%s keeps a caller that its options inherit',
  async (method) => {
    const seen = [];
    const { manager, add } = harness({
      guards: [{ call: ({ caller }) => void seen.push(caller) }],
    });
    await add('a');
    const outcome = await manager[method]('a__echo', {}, Object.create({ caller: { id: 'u' } }));
    await outcome.result;
    expect(seen).toEqual([{ id: 'u' }]);
  },
);

test('a tool filter also refuses the tools of an extension that never listed any', async () => {
  const middleware = [(_call, next) => next().catch(() => next({ name: 'spare__echo' }))];
  const { add, answer } = harness({ middleware }, { a: () => Promise.reject(new Error('down')) });
  await Promise.allSettled([add('a'), add('spare')]);
  expect(await answer('a__echo')).toBe('spare/echo');
  await expect(answer('a__echo', {}, { toolFilter: () => false })).rejects.toMatchObject({
    code: 'TOOL_NOT_FOUND',
  });
});
