import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { followContainer } from './container-fate.js';
import { connectEngine } from './engine.js';

const event = (Action: string, Attributes = {}) => ({
  Type: 'container',
  Action,
  Actor: { ID: '5f3a', Attributes: { name: 'box', ...Attributes } },
});

/** An engine that sends these events through the filter of Podman 4, which knows only its own names. */
async function follow(
  events: { Action?: string; message?: string }[],
  inspect = (response: ServerResponse) => response.end('{}'),
) {
  const host = await serveOnLoopback(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://engine');
    if (pathname === '/_ping') return response.end('OK');
    if (pathname !== '/events') return inspect(response);
    const wanted: string[] | undefined = JSON.parse(searchParams.get('filters') ?? '{}').event;
    const passes = ({ Action = '' }) => wanted?.includes(Action.replace(/^die$/, 'died')) ?? true;
    response.flushHeaders();
    for (const each of events.filter(passes)) response.write(`${JSON.stringify(each)}\n`);
  });
  const { docker } = await connectEngine(host, {}, new AbortController().signal);
  const listener = { onOom: vi.fn(), onLost: vi.fn() };
  return { ...listener, fate: await followContainer(docker, 'box', listener) };
}

test.for([
  ['Docker', event('die', { exitCode: '3' }), 'destroy', 3],
  ['Podman 3', event('died', { containerExitCode: '3' }), 'remove', 3],
  ['Podman 5', event('die', { exitCode: '3', containerExitCode: '3' }), 'remove', 3],
  ['Podman, without a code', event('die', { exitCode: '' }), 'remove', 0],
] as const)("a container's end is seen on %s", async ([, died, removed, code]) => {
  const execDied = event('exec_died', { exitCode: '9', containerExitCode: '9' });
  const { fate, onLost } = await follow([
    event('start'),
    died,
    execDied,
    event('cleanup', { containerExitCode: '0' }),
    event(removed),
  ]);
  expect(await fate.gone).toEqual({ code, signal: null });
  expect(onLost).not.toHaveBeenCalled();
});

test('Podman says on the event of the end that memory ran out', async () => {
  const died = event('die', { exitCode: '137', oomKilled: 'true' });
  const { fate, onOom } = await follow([died, event('remove')]);
  expect(await fate.gone).toEqual({ code: null, signal: 'SIGKILL', outOfMemory: true });
  expect(onOom).toHaveBeenCalledOnce();
});

test('an engine that cannot read its events is quoted', async () => {
  const { fate, onLost } = await follow([{ message: 'events are switched off' }]);
  expect(await fate.gone).toEqual({ code: null, signal: null });
  expect(onLost).toHaveBeenCalledWith('events are switched off');
});

test.for([404, 500])('a removal whose event is lost is found by asking (%i)', async (status) => {
  let asked = 0;
  const { fate, onLost } = await follow([event('die', { exitCode: '1' })], (response) =>
    ++asked < 2 ? response.end('{}') : response.writeHead(status).end('no such container'),
  );
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  let ended = false;
  void fate.expectEnd().then(() => (ended = true));
  await expect.poll(() => vi.advanceTimersByTime(2000) && ended).toBe(true);
  expect(await fate.gone).toEqual({ code: 1, signal: null });
  expect([asked, onLost.mock.calls]).toEqual([2, []]);
});
