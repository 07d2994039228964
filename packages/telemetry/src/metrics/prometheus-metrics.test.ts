import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { needProgram } from '../../../../test-support/programs.js';
import { observed } from '../../test/observed.js';
import { prometheusMetrics } from './prometheus-metrics.js';

test('promtool accepts calls, errors, durations, restarts and awkwardly named metrics', async (context) => {
  const promtool = needProgram(context, 'promtool');
  const check = (input: string) => {
    const { status, stderr } = spawnSync(promtool, ['check', 'metrics'], {
      input,
      encoding: 'utf8',
    });
    return { status, stderr };
  };
  const { manager, report, callAll } = await observed();
  const metrics = prometheusMetrics(manager);
  expect(check(metrics.text())).toEqual({ status: 0, stderr: '' });

  await callAll('demo__echo', 'demo__echo', 'demo__fail', 'demo__reject');
  await manager.restartExtension('demo');
  const labels = { 'Odd label': 'a"b\\c\nd\ud800', le: '1', extension: 'other', __name__: 'x' };
  report({ name: 'cacheHits', kind: 'counter', value: 2, labels });
  report({ name: 'queue.count', kind: 'gauge', value: 7 });
  report({ name: 'queue', kind: 'histogram', value: 3, labels });
  report({ name: 'queue', kind: 'gauge', value: 1 });
  report({ name: '名前', kind: 'gauge', value: 1e21 });
  report({ name: 'latency_ms', kind: 'histogram', value: 250 });
  report({ name: 'uptimeMinutes', kind: 'gauge', value: 2 });
  report({ name: 'cacheHits', kind: 'counter', value: Number.NaN });

  const text = metrics.text();
  expect(check(text)).toEqual({ status: 0, stderr: '' });
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'toolyard_calls_total{extension="demo",tool="demo__echo"} 2',
      'toolyard_call_errors_total{extension="demo",tool="demo__fail",code="tool_error"} 1',
      'toolyard_call_errors_total{extension="demo",tool="demo__reject",code="PROTOCOL"} 1',
      'toolyard_call_duration_seconds_bucket{extension="demo",tool="demo__echo",le="300"} 2',
      'toolyard_extension_restarts_total{extension="demo"} 1',
      'toolyard_extension_state{extension="demo",state="ready"} 1',
      'toolyard_reported_queue_count_value{extension="demo"} 7',
      'toolyard_reported_latency_seconds_sum{extension="demo"} 0.25',
      'toolyard_reported_uptime_seconds{extension="demo"} 120',
      'toolyard_dropped_metrics_total 2',
    ]),
  );
});

test('made-up tool names and endless labels make few series', async () => {
  const { manager, report, callAll } = await observed();
  await manager.addExtensions([{ type: 'demo', name: 'broken' }]);
  const metrics = prometheusMetrics(manager, { maxTools: 1 });
  for (let i = 0; i < 50; i++) await callAll(`nope${i}`, `demo__nope${i}`, `broken__nope${i}`);
  await callAll('demo__echo');
  await callAll('demo__fail');
  for (let i = 0; i < 3000; i++)
    report({ name: 'hits', kind: 'counter', value: 1, labels: { id: `${i}` } });

  const series = (name: string) =>
    metrics
      .text()
      .split('\n')
      .filter((line) => line.startsWith(name));
  expect(series('toolyard_calls_total').sort()).toEqual([
    'toolyard_calls_total{extension="(unknown)",tool="(unknown)"} 100',
    'toolyard_calls_total{extension="broken",tool="(unknown)"} 50',
    'toolyard_calls_total{extension="demo",tool="(other)"} 1',
    'toolyard_calls_total{extension="demo",tool="demo__echo"} 1',
  ]);
  expect(series('toolyard_reported_hits_total')).toHaveLength(1000);
  expect(series('toolyard_dropped')).toEqual(['toolyard_dropped_metrics_total 2000']);
});
