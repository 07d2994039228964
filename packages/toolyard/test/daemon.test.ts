import { once } from 'node:events';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { daemonProject, isRunning, until } from './daemon-project.js';
import { ID, onStdio } from './digits.js';

// A test here starts up to twenty commands, one after the other.
vi.setConfig({ testTimeout: 180_000 });

const posix = process.platform !== 'win32';

test('commands share one process of a server while a daemon runs, and start none themselves', async () => {
  const { write, server, run, starts, records, file, folder } = daemonProject();
  write({ extensions: { a: server('a') } });
  expect((await run(['call', 'a__count'])).stdout).toBe('1');
  expect(await run(['daemon', 'status'])).toMatchObject({
    status: 1,
    stdout: 'No daemon runs for this config.',
  });

  const both = await Promise.all([
    run(['daemon', 'start', '--json']),
    run(['daemon', 'start', '--json']),
  ]);
  const [{ pid, secret }] = records();
  expect(both.map(({ stdout }) => JSON.parse(stdout).pid)).toEqual([pid, pid]);
  expect(await run(['call', 'a__count'])).toEqual({ status: 0, stdout: '1', stderr: '' });
  expect((await run(['run', 'a__count'])).stdout).toContain('2');
  expect((await run(['search', `${'so '.repeat(6000)}count`])).stdout).toContain('a__count');
  expect((await run(['list'])).stdout).toContain('a__count');
  expect(await run(['call', 'a__cuont'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a__count.*TOOL_NOT_FOUND/),
  });
  const status = await run(['daemon', 'status', '--json']);
  expect(JSON.parse(status.stdout)).toMatchObject({
    running: true,
    configs: [file],
    extensions: [{ state: 'ready' }],
  });
  expect(status.stdout).not.toContain(secret);
  expect(starts('a')).toHaveLength(2);

  // Loading any of these takes longer than all the rest of such a call.
  const hooks = join(folder, 'hooks.mjs');
  const source = `export function resolve(name, context, next) {
    if (/^(zod|yaml|@toolyard\\/(?!(core|sdk)\\/(errors|json|timing|process)$))/.test(name)) throw new Error(name + ' from ' + context.parentURL);
    return next(name, context);
  }`;
  const url = `data:text/javascript,${encodeURIComponent(source)}`;
  writeFileSync(hooks, `import { register } from 'node:module'; register(${JSON.stringify(url)});`);
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(hooks)}` };
  expect(await run(['call', 'a__count'], { env })).toEqual({ status: 0, stdout: '3', stderr: '' });
  const ping = '{"jsonrpc":"2.0","id":12345678901234567891,"method":"ping"}';
  expect(await run(['serve'], { env, input: ping })).toEqual({
    status: 0,
    stdout: '{"jsonrpc":"2.0","id":12345678901234567891,"result":{}}',
    stderr: '',
  });

  expect((await run(['daemon', 'stop'])).stdout).toContain(`(process ${pid})`);
  expect(starts('a').filter(isRunning)).toEqual([]);
  expect(records()).toEqual([]);
});

test('each client is a session with its own folder, roots, questions, progress and logs', async () => {
  const { write, server, run, client, starts, subfolder } = daemonProject();
  write({ extensions: { shared: server('shared'), own: server('own', { per: 'session' }) } });
  const [left, right] = [subfolder('left'), subfolder('right')];
  let root = 'file:///first';
  const answers = (word) => ({
    'roots/list': () => ({ roots: [{ uri: root }] }),
    'elicitation/create': () => ({ action: 'accept', content: { word } }),
  });
  const [one, two] = await Promise.all([
    client(['--daemon'], { cwd: left, answers: answers('one') }).connect({
      elicitation: {},
      roots: { listChanged: true },
    }),
    client(['--daemon'], { cwd: right, answers: answers('two') }).connect({ elicitation: {} }),
  ]);
  expect([await one.call('shared__count'), await two.call('shared__count')]).toEqual([1, 2]);
  expect([await one.call('own__count'), await two.call('own__count')]).toEqual([1, 1]);
  expect(starts('shared')).toHaveLength(1);
  expect(await one.call('own__where')).toEqual({ folder: left, roots: [root] });
  expect(await two.call('own__where')).toEqual({
    folder: right,
    roots: [pathToFileURL(right).href],
  });
  root = 'file:///second';
  one.send({ method: 'notifications/roots/list_changed' });
  await until(async () => (await one.call('own__where')).roots[0] === root);

  expect((await two.call('shared__ask', { message: 'Which?' })).content).toEqual({ word: 'two' });
  await two.call('shared__report', { text: 'for two' });
  const command = await run(['call', 'shared__report', 'text=for the command', '-v']);
  expect(command.stderr).toContain('progress: 1 for the command');
  expect(command.stderr).toContain('[shared] for the command');
  await one.request('ping');
  expect(JSON.stringify(one.heard)).not.toMatch(/Which|for two|for the command/);
  expect(two.of('notifications/progress').map(({ params }) => params.message)).toEqual(['for two']);
  expect(two.of('notifications/message').map(({ params }) => params.data)).toEqual(['for two']);

  const counted = async (cwd) => (await run(['call', 'own__count'], { cwd })).stdout;
  expect([await counted(left), await counted(left), await counted(right)]).toEqual(['1', '2', '1']);
  const search = await client(['--search']).connect();
  expect(await search.tools()).toContain('search_tools');
  expect(await search.call('call_tool', { name: 'shared__count', arguments: {} })).toBe(3);
  const coder = await client(['--code']).connect();
  const code = 'return (await tools.shared__count()).content[0].text';
  expect(await coder.call('run_code', { code })).toBe(4);

  const running = starts('own').filter(isRunning);
  one.child.stdin.end();
  expect(await once(one.child, 'exit')).toEqual([0, null]);
  expect(running.filter(isRunning)).toHaveLength(running.length - 1);
});

test('approvals and forms are put to the terminal of the command that needs them, and to no other client', async (context) => {
  const { write, server, run, client, inTerminal, starts } = daemonProject();
  write({ extensions: { a: server('a') }, guards: { access: { tools: { ask: ['a__count'] } } } });
  const attached = await client().connect({ elicitation: {} });
  const terminal = inTerminal(context, 'call', 'a__count');
  await until(() => terminal.plain().includes('Call a__count'));

  const piped = await run(['call', 'a__count']);
  expect(piped).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no terminal.*FORBIDDEN/),
  });
  expect(await attached.tools()).not.toContain('a__count');
  expect(JSON.stringify(await attached.call('a__count'))).toContain('needs approval');
  terminal.type('y\r');
  expect(await terminal.ended).toMatchObject({ status: 0 });

  const watched = inTerminal(context, 'wire', 'a', '--call', 'count');
  await watched.answer('Call a__count', 'y');
  expect(await watched.ended).toMatchObject({ status: 0 });

  const form = inTerminal(context, 'call', 'a__ask', 'message=Which word?');
  await form.answer(/Which word\?\s+Fill in the form/, 'y');
  await form.answer(/word \(text.*\s+> /, 'typed');
  await form.answer('Send them?', 'y');
  expect((await form.ended).text).toContain('{"word":"typed"}');
  expect(attached.of('elicitation/create')).toEqual([]);
  expect(starts('a')).toHaveLength(1);
});

test('a login and its removal count at once, and numbers keep their digits', async () => {
  const { uri } = await protectedServer();
  const { write, run, launch, server, subfolder } = daemonProject();
  write({ extensions: { web: { uri }, s: onStdio, here: server('here', { cwd: '.' }) } });
  await run(['daemon', 'start']);
  const call = () => run(['call', 'web__echo', 'text=hi']);
  expect((await call()).stderr).toContain('AUTH_REQUIRED');
  const { child, seen } = launch(['login', 'web']);
  const ended = once(child, 'close');
  await fetch(await until(() => /^(http:\S+)\n/m.exec(seen.stderr)?.[1]));
  await ended;
  expect(await call()).toEqual({ status: 0, stdout: 'hi', stderr: '' });
  await run(['login', 'web', '--forget']);
  expect((await call()).stderr).toContain('AUTH_REQUIRED');

  const cwd = subfolder('elsewhere');
  const echoed = await run(['call', 's__echo', '--args', `{"id":${ID}}`, '--json'], { cwd });
  expect(echoed.stdout).toContain(`"id": ${ID}`);
  expect(echoed.stderr).not.toContain('warning');
  expect((await run(['call', 'here__count'], { cwd })).stderr).toContain('"per: session"');
});

test('the next command sees an edit, a new secret and an approval, and a broken config is reported', async () => {
  const { write, server, run, client, records, file } = daemonProject();
  write('extensions: [');
  for (const args of [
    ['daemon', 'start'],
    ['serve', '--daemon'],
  ])
    expect(await run(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('CONFIG_INVALID'),
    });
  expect(records()).toEqual([]);

  const guards = { access: { pin: true } };
  const a = server('a', { env_keys: ['API_PLACE'] });
  write({ extensions: { a }, guards });
  const attached = await client().connect();
  const [{ pid }] = records();
  const place = () => run(['call', 'a__variable', 'name=API_PLACE']);
  for (const value of ['north', 'south']) {
    await run(['secret', 'set', 'API_PLACE'], { input: value });
    expect(await place()).toEqual({ status: 0, stdout: `"${value}"`, stderr: '' });
  }
  write({ extensions: { a, b: server('b') }, guards });
  expect((await run(['call', 'b__count'])).stdout).toBe('1');
  const changed = { extensions: { a, b: server('b', { envs: { DESCRIPTION: 'New.' } }) }, guards };
  write(changed);
  expect((await run(['call', 'b__count'])).stderr).toContain('withheld');
  expect((await run(['approve', '--yes'])).status).toBe(0);
  expect((await run(['call', 'b__count'])).stdout).toBe('1');

  write('extensions: [');
  expect(await run(['call', 'b__count'])).toMatchObject({ status: 2, stdout: '' });
  expect(await attached.call('b__count')).toBe(2);
  write(changed);
  expect((await run(['call', 'b__count'])).stdout).toBe('3');

  await run(['daemon', 'start']);
  rmSync(file);
  expect((await run(['list'])).status).toBe(2);
  expect(await attached.call('b__count')).toBe(4);
  attached.child.stdin.end();
  await until(() => !isRunning(pid));
});

test('a client with another value of a variable is told so, and does not use the daemon', async () => {
  const { write, server, run, client } = daemonProject();
  const a = server('a', { envs: { WHO: '${env:ACCOUNT}' } });
  write({ extensions: { a } });
  const first = await client(['--daemon'], { env: { ACCOUNT: 'work', REGION: 'east' } }).connect();
  const second = await client([], { env: { ACCOUNT: 'work', REGION: 'west' } }).connect();
  const who = (env) => run(['call', 'a__variable', 'name=WHO'], { env });
  expect(await who({ ACCOUNT: 'work' })).toMatchObject({ stdout: '"work"', stderr: '' });
  const other = await who({ ACCOUNT: 'private' });
  expect(other).toMatchObject({
    stdout: '"private"',
    stderr: expect.stringMatching(/ACCOUNT.*without the daemon/),
  });
  expect(other.stderr).not.toContain('work');
  expect(await who({})).toMatchObject({
    stdout: '"work"',
    stderr: expect.stringContaining('has no ACCOUNT'),
  });

  write({ extensions: { a, b: server('b', { envs: { AT: '${env:REGION}' } }) } });
  await until(() => second.seen.stderr.includes('REGION'));
  expect(await second.call('b__variable', { name: 'AT' })).toBe('west');
  expect(await first.call('b__variable', { name: 'AT' })).toBe('east');
});

test.runIf(posix)(
  "a program that is not on the daemon's PATH is found on a later client's",
  async () => {
    const { write, server, run, subfolder } = daemonProject();
    const bin = subfolder('bin');
    symlinkSync(process.execPath, join(bin, 'own-node'));
    write({ extensions: { a: server('a', { cmd: 'own-node' }) } });
    await run(['daemon', 'start']);
    expect((await run(['list'])).stderr).toContain('was not found');
    const env = { PATH: `${bin}${delimiter}${process.env.PATH}` };
    expect(await run(['call', 'a__count'], { env })).toMatchObject({ status: 0, stdout: '1' });
    expect((await run(['call', 'a__count'])).stdout).toBe('2');
  },
);
