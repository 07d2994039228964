import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../src/daemon/client/connection.js';
import { stopDaemon } from '../src/daemon/client/stop-daemon.js';
import { daemonProject, isRunning, until } from './daemon-project.js';
import { BIN } from './project.js';

const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};
const UPDATED = 'notifications/resources/updated';

describe.skipIf(process.platform === 'win32')('a daemon', () => {
  test('that is killed fails what was in flight, and its clients go on with a new one', async () => {
    const { write, server, run, client, records, starts, events } = daemonProject();
    write({ extensions: { a: server('a'), b: server('b', { envs: { NO_PAGE: '1' } }) } });
    const older = await client().connect({ elicitation: {} });
    await older.request('resources/subscribe', { uri: 'note://page' });
    await older.request('logging/setLevel', { level: 'error' });
    const modern = client([]);
    const notifications = { toolsListChanged: true };
    modern.send({
      id: 7,
      method: 'subscriptions/listen',
      params: { notifications, _meta: MODERN },
    });
    await until(() => modern.heard.length === 1);

    const asking = older.call('a__ask', { message: 'First?' });
    const command = run(['call', 'b__hang']);
    const question = await until(() => events('b').length > 0 && older.of('elicitation/create')[0]);
    const [killed] = records();
    const servers = [...starts('a'), ...starts('b')];
    process.kill(killed.pid, 'SIGKILL');
    expect(await asking).toMatchObject({ data: { code: 'OUTCOME_UNKNOWN' } });
    expect(await command).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not sent again.*OUTCOME_UNKNOWN/),
    });
    expect(older.of('notifications/cancelled')).toMatchObject([
      { params: { requestId: question.id } },
    ]);

    await until(
      () =>
        older.of(UPDATED).length > 0 && modern.of('notifications/tools/list_changed').length > 0,
    );
    expect(modern.of('notifications/subscriptions/acknowledged')).toHaveLength(1);
    expect(modern.heard.filter(({ id }) => id === 7)).toEqual([]);
    expect(await older.call('a__touch')).toBe(1);
    await until(() => older.of(UPDATED).length === 2);
    await older.call('a__report', { text: 'below the level' });
    expect(older.of('notifications/message')).toEqual([]);

    const again = older.call('a__ask', { message: 'Second?' });
    const next = await until(() => older.of('elicitation/create')[1]);
    older.send({ id: question.id, result: { action: 'accept', content: { word: 'late' } } });
    older.send({ id: next.id, result: { action: 'accept', content: { word: 'meant' } } });
    expect((await again).content).toEqual({ word: 'meant' });
    expect(events('b')).toEqual(['hang']);
    expect(older.seen.stderr + modern.seen.stderr).toBe('');
    expect(starts('a')).toHaveLength(2);
    expect(existsSync(killed.address)).toBe(false);
    await until(() => !servers.some(isRunning));
  });

  test('that is stopped comes back only for a request of serve --daemon, and then ends when idle', async () => {
    const { write, server, run, client, records } = daemonProject();
    write({ extensions: { a: server('a') } });
    await run(['daemon', 'start']);
    const [installed, plain] = await Promise.all([
      client(['--daemon'], { env: { TOOLYARD_DAEMON_IDLE: '1' } }).connect(),
      client([]).connect(),
    ]);
    expect([await installed.call('a__count'), await plain.call('a__count')]).toEqual([1, 2]);
    await run(['daemon', 'stop']);
    expect(await installed.request('ping')).toMatchObject({ result: {} });
    expect(await plain.call('a__count')).toBe(1);
    expect(records()).toEqual([]);

    expect(await installed.call('a__count')).toBe(1);
    const [{ pid }] = records();
    for (const { child } of [installed, plain]) {
      child.stdin.end();
      expect(await once(child, 'exit')).toEqual([0, null]);
    }
    await until(() => !isRunning(pid));
    expect(records()).toEqual([]);
  });

  test('that is stopped loses no call of a busy client, and runs none twice', async () => {
    const { write, server, client, records, events } = daemonProject();
    // An instance that is slow to stop keeps the connection open after the last request was read.
    const slow = server('a', { per: 'session', envs: { LINGERS: '1' } });
    write({ extensions: { a: slow } });
    const busy = await client().connect();
    expect(await busy.call('a__mark', { word: 'before' })).toBe('before');
    process.kill(records()[0].pid, 'SIGTERM');
    await until(() => events('a').includes('stopping'));
    const answers = ['one', 'two'].map((word) => busy.call('a__mark', { word }));
    expect(await Promise.all(answers)).toEqual(['one', 'two']);
    expect(events('a').sort()).toEqual(['before', 'one', 'stopping', 'two']);
  });

  test('is held up by no client that stalls or dies, and serves nobody without its secret', async () => {
    const { write, server, run, launch, client, records, recordPaths, events, daemons, home } =
      daemonProject();
    write({ extensions: { a: server('a') } });
    const stalled = await client().connect();
    stalled.child.stdout.pause();
    const large = stalled.call('a__large', { bytes: 2 ** 22 });
    const { child } = launch(['call', 'a__hang']);
    await until(() => events('a').length > 0);
    child.kill('SIGKILL');
    await until(() => events('a').includes('cancelled'));
    expect((await run(['call', 'a__count'])).stdout).toBe('1');
    stalled.child.stdout.resume();
    expect(await large).toHaveLength(2 ** 22);

    const [{ address, pid }] = records();
    const modes = [daemons, address, ...recordPaths()].map((path) => statSync(path).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
    const wrongProof = '{"nonce":"1"}\n{"proof":"wrong","purpose":{"for":"stop"}}\n';
    for (const text of ['not JSON\n', wrongProof]) {
      const socket = connect(address).resume();
      socket.write(text);
      await once(socket, 'close');
    }
    expect((await run(['call', 'a__count'])).stdout).toBe('2');

    chmodSync(daemons, 0o755);
    expect(await run(['daemon', 'start'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('chmod 700'),
    });
    stalled.child.kill();
    await once(stalled.child, 'exit');
    rmSync(daemons, { recursive: true });
    await until(() => !isRunning(pid));
    expect(existsSync(join(home, 'daemons'))).toBe(false);
  });

  test('in a home with a long path listens elsewhere, and if it hangs is waited for only so long', async () => {
    const { write, server, run, records, recordPaths, starts } = daemonProject({
      home: 'long'.repeat(30),
    });
    write({ extensions: { a: server('a') } });
    await run(['daemon', 'start']);
    expect((await run(['call', 'a__count'])).stdout).toBe('1');
    const [[{ pid, address }], [path]] = [records(), recordPaths()];
    expect(statSync(dirname(address)).mode & 0o777).toBe(0o700);

    const connection = await Connection.open(path);
    process.kill(pid, 'SIGSTOP');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const outcomes = Promise.allSettled([connection.ask({ for: 'status' }), Connection.open(path)]);
    await vi.advanceTimersByTimeAsync(16_000);
    const hung = {
      reason: { code: 'TIMEOUT', message: expect.stringContaining('toolyard daemon stop') },
    };
    expect(await outcomes).toMatchObject([hung, hung]);
    const stopping = stopDaemon(path);
    await vi.advanceTimersByTimeAsync(11_000);
    vi.useRealTimers();
    expect(await stopping).toMatchObject({ wasKilled: true });
    await until(() => ![pid, ...starts('a')].some(isRunning));
    expect(existsSync(dirname(address))).toBe(false);
  });

  test('of an older Toolyard is replaced, and never takes the place of the newer again', async () => {
    const { write, server, run, client, records, subfolder } = daemonProject();
    write({ extensions: { a: server('a') } });
    const [own, copy] = [dirname(dirname(BIN)), subfolder('newer')];
    for (const name of ['bin', 'dist'])
      cpSync(join(own, name), join(copy, name), { recursive: true });
    symlinkSync(join(own, 'node_modules'), join(copy, 'node_modules'));
    const manifest = JSON.parse(readFileSync(join(own, 'package.json'), 'utf8'));
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, version: '999.0.0' }));
    const newer = { bin: join(copy, 'bin/toolyard.js') };

    const old = await client().connect();
    const recent = await client(['--daemon'], newer).connect();
    const [{ pid, build }] = records();
    expect(build.version).toBe('999.0.0');
    expect([await recent.call('a__count'), await old.call('a__count')]).toEqual([1, 2]);
    expect(await run(['call', 'a__count'])).toMatchObject({
      stdout: '1',
      stderr: expect.stringContaining('a newer Toolyard'),
    });
    expect(records()).toMatchObject([{ pid }]);
  });

  test('leaves out an entry that leads back to it', async () => {
    const { write, server, run, file, environment } = daemonProject();
    const { TOOLYARD_HOME } = environment;
    const args = [BIN, 'serve', '--daemon', '--config', file];
    const itself = { type: 'stdio', cmd: process.execPath, args, envs: { TOOLYARD_HOME } };
    const unmarked = {
      ...itself,
      cmd: 'env',
      args: ['-u', 'TOOLYARD_STARTED_BY', process.execPath, ...args],
    };
    write({ extensions: { a: server('a'), itself, unmarked } });
    await run(['daemon', 'start']);
    const { tools, extensions } = JSON.parse((await run(['list', '--json'])).stdout);
    expect(new Set(tools.map(({ extension }) => extension))).toEqual(new Set(['a']));
    expect(extensions.map(({ state }) => state)).toEqual(['ready', 'ready', 'ready']);
  });
});
