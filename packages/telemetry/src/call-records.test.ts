import { expect, test } from 'vitest';
import { observed, SECRET } from '../test/observed.js';
import { callRecords } from './call-records.js';

test('a record has input, output, time and resources, with secrets masked', async () => {
  const { manager, callAll } = await observed();
  const records = callRecords(manager);
  const args = { note: `key ${SECRET}`, db: { dbPassword: 'hunter2' }, max_tokens: 5 };
  await manager.callTool('demo__echo', args);
  await callAll('demo__reject');
  const [echo, rejected] = records.list();
  expect(echo).toMatchObject({
    tool: 'demo__echo',
    outcome: 'ok',
    input: expect.stringContaining('"max_tokens":5'),
    output: expect.stringContaining('dbPassword'),
    durationMs: expect.any(Number),
    resources: { cpuMs: 3, inputBytes: echo?.input.length, outputBytes: echo?.output?.length },
  });
  expect(rejected).toMatchObject({ outcome: 'PROTOCOL', output: undefined });
  expect(JSON.stringify(records.list())).not.toMatch(new RegExp(`${SECRET}|hunter2`));
  expect(args.db.dbPassword).toBe('hunter2');
});

test('the number of records and the size of each are bounded', async () => {
  const { manager } = await observed();
  const records = callRecords(manager, { maxRecords: 2, maxChars: 20 });
  for (const n of [1, 2, 3]) await manager.callTool('demo__echo', { n, pad: 'é'.repeat(1000) });
  expect(records.list().map(({ input }) => input)).toEqual([
    '{"n":2,"pad":"ééééé…',
    '{"n":3,"pad":"ééééé…',
  ]);
  expect(records.list()[0]?.resources.inputBytes).toBe(2016);
});
