import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { machine, needSandbox, stopWithoutKill, writeTree } from '../test/harness.js';
import { sandboxAvailability } from './index.js';

beforeEach(needSandbox);

describe.for([
  ['on the host', false],
  ['in a sandbox', {}],
] as const)('%s', ([, sandbox]) => {
  test('an exit has its code or its signal', async () => {
    const { sh } = machine();
    expect(await sh('exit 129', sandbox)).toMatchObject({ code: 129, signal: null });
    expect(await sh('kill -KILL $$', sandbox)).toMatchObject({ code: null, signal: 'SIGKILL' });
  });

  test('a stop ends the input, then sends TERM to the server, whose last words arrive', async () => {
    const script = `trap 'echo term; exit 7' TERM; echo up; cat; echo eof; while :; do sleep 0.05 & wait; done`;
    const { child, seen, printed } = await machine().start({ args: ['-c', script] }, sandbox);
    await printed('up');
    await stopWithoutKill([child], () => printed('eof'));
    expect(await child.exited).toMatchObject({ code: 7 });
    expect(seen.output).toMatch(/^up\neof\n.*term\n$/s);
  });

  test('a memory limit ends the server', async () => {
    const args = ['-e', 'globalThis.held = Buffer.alloc(2e8, 1); process.stdin.resume()'];
    const exit = await machine().run(
      { cmd: process.execPath, args, limits: { memoryMb: 100 } },
      sandbox,
    );
    expect(exit).toMatchObject({ outOfMemory: true, signal: 'SIGKILL' });
  });

  test('carried files are there, and gone afterwards', async () => {
    const files = { 'run.sh': '#!/bin/sh\necho > made && pwd' };
    const { code, output } = await machine().run(
      { cmd: '${files}/run.sh', cwd: '${files}', files },
      sandbox,
    );
    expect([code, output]).toEqual([0, expect.stringContaining('toolyard-files-')]);
    expect(existsSync(output)).toBe(false);
  });
});

/** One of the files that the kernel keeps for a process and for each of its descendants. */
function ofFamily(pid: unknown, file: string): string[] {
  const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const children = read(`task/${pid}/children`).split(' ').filter(Boolean);
  return [read(file), ...children.flatMap((child) => ofFamily(child, file))];
}

test('a server that ignores TERM is killed, with all that it started', async () => {
  const script = `trap '' TERM; env -i setsid sleep 600 & echo up; wait`;
  const { child, printed } = await machine().start({ args: ['-c', script] });
  await printed('up');
  const pids = ofFamily(child.pid, 'stat').map((stat) => Number.parseInt(stat, 10));
  await child.stop();
  expect(await child.exited).toMatchObject({ signal: 'SIGKILL' });
  const isAlive = (pid: number) => existsSync(`/proc/${pid}/cwd`);
  expect(pids).toHaveLength(4);
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
});

test("variables reach the server, but no argument and not bubblewrap's own environment", async () => {
  const env = { TOKEN: 'se cret\n--bind', EMPTY: '', LD_PRELOAD: '/no/such/library.so' };
  const args = ['-c', 'echo "$TOKEN ${EMPTY-unset}."; read line'];
  const { child, seen, printed } = await machine().start({ args, env });
  await printed('se cret\n--bind .');
  await printed('library.so');
  expect(ofFamily(child.pid, 'cmdline').join()).not.toContain('se cret');
  expect(ofFamily(child.pid, 'environ')[0]).toMatch(/^TOOLYARD_LAUNCH=[\w-]+\0$/);
  // The loader complains once for each program that it is asked to act on.
  expect(seen.output.match(/library\.so/g)).toHaveLength(1);
});

describe('advice', () => {
  test.for([
    ['cat ~/notes/a', 'read: ["HOME/notes/a"]'],
    ['echo > out.txt', 'write: ["HOME/project"]'],
    ['echo "getaddrinfo EAI_AGAIN example.org" >&2; exit 1', 'has no network'],
  ] as const)('after %s', async ([script, line]) => {
    const { home, sh } = machine({ 'notes/a': '' });
    expect((await sh(script)).advice).toContain(line.replace('HOME', home));
  });

  test('there is none for a failure that the sandbox did not cause', async () => {
    expect(await machine().sh('cat ~/never-there')).not.toHaveProperty('advice');
  });

  test('a runner with no network is kept from trying, and told to lock', async () => {
    const { run } = machine({
      'bin/npx': '#!/bin/sh\necho $npm_config_offline; exit 1',
      'bin/uv': '#!/bin/sh\necho $UV_OFFLINE',
    });
    expect((await run({ cmd: '~/bin/uv', args: ['run', '--with', 'a', 'b'] })).output).toBe('1');
    expect(await run({ cmd: '~/bin/npx' })).toMatchObject({
      output: 'true',
      advice: expect.stringContaining('toolyard lock'),
    });
    expect(await run({ cmd: '~/bin/npx' }, { network: true })).toEqual({
      code: 1,
      signal: null,
      output: '',
    });
  });

  test('an argument that the server cannot see is pointed out', async () => {
    const { home, logs, run } = machine({ 'notes/a': '' });
    await run({ cmd: 'true', args: ['../notes'] });
    expect(logs).toEqual([
      { level: 'warning', message: expect.stringContaining(`read: ["${home}/notes"]`) },
    ]);
  });
});

describe('where there can be no sandbox', () => {
  test('without bubblewrap nothing runs', async () => {
    const options = { bubblewrap: '/no/such/bwrap' };
    await expect(machine({}, options).sh('true')).rejects.toThrow(/apt install bubblewrap/);
    expect(await sandboxAvailability(options)).toMatchObject({ available: false });
  });

  test('on another system nothing runs', async () => {
    const { sh } = machine();
    const real = Object.getOwnPropertyDescriptor(process, 'platform') ?? {};
    onTestFinished(() => void Object.defineProperty(process, 'platform', real));
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    await expect(sh('true')).rejects.toThrow(/needs Linux.*darwin.*"container"/);
  });

  test('without user namespaces nothing runs, and the failure has the fix', async () => {
    // The real bubblewrap, in a user namespace that may have no further one.
    const folder = scratchFolder();
    const inner = 'echo 0 > /proc/sys/user/max_user_namespaces; exec bwrap "$@"';
    writeTree(folder, { bwrap: `#!/bin/sh\nexec unshare -Ur sh -c '${inner}' sh "$@"` });
    const options = { bubblewrap: join(folder, 'bwrap') };
    const fix = expect.stringContaining('user.max_user_namespaces above 0');
    const { output, advice } = await machine({}, options).sh('echo ran');
    expect([output, advice]).toEqual([expect.stringMatching(/^bwrap: .*$/), fix]);
    expect(await sandboxAvailability(options)).toEqual({ available: false, reason: fix });
  });
});
