import { expect, test } from 'vitest';
import { observed, SECRET } from '../test/observed.js';
import { type JsonLogsOptions, jsonLogs } from './json-logs.js';

async function logging(level?: JsonLogsOptions['level']) {
  const made = await observed();
  const lines: string[] = [];
  const logs = jsonLogs(made.manager, { level, write: (line) => void lines.push(line) });
  return { ...made, lines, logs, entries: () => lines.map((line) => JSON.parse(line)) };
}

test('an extension’s log and its call share a request id, one line each and with no secret', async () => {
  const { manager, lines, entries } = await logging();
  await manager.callTool('demo__echo', {}, { caller: { id: 'a', tenant: 'acme' } });
  const [log, call] = entries();
  expect(log).toMatchObject({
    version: 1,
    level: 'notice',
    extension: 'demo',
    request_id: expect.any(String),
  });
  expect(call).toMatchObject({
    level: 'info',
    request_id: log.request_id,
    outcome: 'ok',
    tenant: 'acme',
  });
  expect(new Date(call.time).toISOString()).toBe(call.time);
  expect(lines.join('').trimEnd().split('\n')).toHaveLength(2);
  expect(lines.join('')).not.toContain(SECRET);
});

test('the level filters, and closing ends the log', async () => {
  const { manager, callAll, entries, logs } = await logging('error');
  await callAll('demo__echo', 'demo__reject');
  await manager.addExtensions([{ type: 'demo', name: 'broken' }]);
  logs.close();
  await callAll('demo__reject');
  expect(entries()).toMatchObject([
    { event: 'call', outcome: 'PROTOCOL' },
    { event: 'status', extension: 'broken', state: 'failed', request_id: null },
  ]);
});
