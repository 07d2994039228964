import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ContainerConfig } from '@toolyard/core';
import { expect, onTestFinished } from 'vitest';
import type { DockerEngine } from '../../../test-support/docker-engine.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { commandLines, launchIn, testWithEngine } from '../test/harness.js';
import { importSmallImages } from '../test/images.js';
import { serveImage } from '../test/registry.js';

const test = testWithEngine(importSmallImages);
const script = (text: string) => ({ args: ['-c', text] });
const STUBBORN =
  'trap "" TERM; setsid sleep 601 & sleep 602 & echo up; while :; do sleep 603; done';
// BusyBox's shell becomes its last command, which would free the memory before it has been measured.
const HOG =
  'x=xxxxxxxx; while [ ${#x} -lt 100000000 ]; do x=$x$x; done; while :; do sleep 600; done';

const ours = (engine: DockerEngine) =>
  engine.docker('ps', '-aq', '--filter', 'label=toolyard.extension');

async function usersContainer(engine: DockerEngine, image: string) {
  const id = await engine.docker(
    'run',
    '-d',
    '--init',
    '--network=none',
    '-w',
    '/bin',
    image,
    'sleep',
    '600',
  );
  onTestFinished(async () => void (await engine.docker('rm', '-f', id)));
  const leftovers = async () => [
    ...(await engine.docker('top', id, '-o', 'pid,args'))
      .split('\n')
      .slice(1)
      .filter((line) => !line.endsWith('sleep 600')),
    ...(await engine.docker('exec', id, 'ls', '/tmp')).split('\n').filter(Boolean),
  ];
  return { id, leftovers };
}

async function place(engine: DockerEngine, kind: string, image: string) {
  if (kind === 'own') {
    const leftovers = async () =>
      [await ours(engine), await engine.docker('volume', 'ls', '-q')].filter(Boolean);
    return { container: { image }, leftovers };
  }
  const { id, leftovers } = await usersContainer(engine, image);
  return { container: { id }, leftovers };
}

async function killHostOf(engine: DockerEngine, container: ContainerConfig, spec: object) {
  const program = fileURLToPath(new URL('../test/host.mjs', import.meta.url));
  const host = spawn(
    process.execPath,
    [program, JSON.stringify({ host: engine.host, container, spec })],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  await once(host.stdout, 'data');
  host.kill('SIGKILL');
}

type Place = Awaited<ReturnType<typeof place>> & { engine: DockerEngine; image: string };

/** A test of each kind of container. They run side by side, since most of the time is waiting. */
function everywhere(title: string, check: (place: Place) => Promise<void>): void {
  test(`in its own container and in existing ones, it ${title}`, async ({ engine }) => {
    const checkIn = async (kind: string, image: string) =>
      check({ engine, image, ...(await place(engine, kind, image)) }).catch((cause) => {
        throw new Error(`It failed in an ${kind} container with ${image}.`, { cause });
      });
    await Promise.all([
      checkIn('own', 'busybox'),
      checkIn('existing', 'busybox'),
      checkIn('existing', 'dash'),
    ]);
  });
}

everywhere(
  'passes input, variables, files and the exit code, and no secret in arguments',
  async ({ engine, container, leftovers }) => {
    const secret = `${randomUUID()}\n second "line" $HOME`;
    const { process, said } = await launchIn(engine.host, container, {
      args: ['${files}/run.sh', 'two words'],
      env: { TOKEN: secret },
      cwd: '${files}/deep',
      files: {
        'run.sh': 'printf "%s|%s|" "$TOKEN" "$1"; cat note; read -r line; echo "$line" >&2; exit 3',
        'deep/note': new TextEncoder().encode('carried'),
      },
    });
    await expect.poll(() => said.stdout).toBe(`${secret}|two words|carried`);
    expect(commandLines().some((line) => line.includes('run.sh'))).toBe(true);
    expect(commandLines().filter((line) => line.includes(secret.slice(0, 36)))).toEqual([]);
    process.write('héllo\n');
    expect(await process.exited).toEqual({ code: 3, signal: null });
    expect(said.stderr).toBe('héllo\n');
    expect(await leftovers()).toEqual([]);
  },
);

everywhere(
  'leaves nothing after a stop, though the process ignores input and TERM',
  async ({ engine, container, leftovers, image }) => {
    const { process, said } = await launchIn(engine.host, container, script(STUBBORN));
    await expect.poll(() => said.stdout).toBe('up\n');
    expect(await leftovers()).not.toEqual([]);
    await process.stop({ force: image === 'dash' });
    expect(await leftovers()).toEqual([]);
  },
);

everywhere(
  'has its folder, which may be a secret, in no arguments',
  async ({ engine, container }) => {
    const folder = randomUUID();
    const { said } = await launchIn(engine.host, container, {
      ...script('cat note; echo "$TOOLYARD_LAUNCH_FOLDER"; read -r _'),
      cwd: `\${files}/${folder}`,
      files: { [`${folder}/note`]: 'carried' },
    });
    await expect.poll(() => said.stdout).toBe('carried\n');
    const events = await engine.docker('events', '--since=1', '--until=0s', '--format={{.Action}}');
    const wrappers = events.split('\n').filter((line) => line.includes('exec "$@"'));
    if ('id' in container) expect(wrappers).not.toEqual([]);
    expect(wrappers.join()).not.toContain(folder);
  },
);

everywhere('leaves nothing after a crash', async ({ engine, container, leftovers }) => {
  const crash = 'setsid sleep 601 >/dev/null 2>&1 & kill -KILL $$';
  const { process } = await launchIn(engine.host, container, script(crash));
  expect(await process.exited).toEqual({ code: null, signal: 'SIGKILL' });
  expect(await leftovers()).toEqual([]);
});

everywhere('leaves nothing after the host is killed', async ({ engine, container, leftovers }) => {
  // The pause lets the shell inside take over from the watchdog.
  await killHostOf(engine, container, {
    cmd: 'sh',
    env: {},
    files: { a: 'b' },
    ...script(`sleep 0.5; ${STUBBORN}`),
  });
  await expect.poll(leftovers, { interval: 300 }).toEqual([]);
});

everywhere(
  'kills a memory hog, and says that this was the cause',
  async ({ engine, container }) => {
    const { process } = await launchIn(engine.host, container, {
      ...script(HOG),
      limits: { memoryMb: 32 },
    });
    expect(await process.exited).toMatchObject({ outOfMemory: true });
  },
);

test('confines a container of its own', async ({ engine }) => {
  const project = scratchFolder();
  for (const folder of ['in', 'out']) mkdirSync(join(project, folder));
  writeFileSync(join(project, 'in/given'), 'given');
  writeFileSync(join(project, 'private'), 'private');
  const probe = `cat /in/given ${project}/private; touch /in/new /new /tmp/new; echo made >/out/made
    echo; ls /sys/class/net; grep -E 'CapBnd|NoNewPrivs' /proc/self/status; cat /proc/1/comm; read -r _`;
  const container = {
    image: 'busybox',
    mounts: ['in:/in', './out:/out:rw'],
    memory_mb: 64,
    cpus: 0.5,
  };
  const { process, said } = await launchIn(engine.host, container, script(probe), {
    workingDirectory: project,
  });
  await expect
    .poll(() => said.stdout)
    .toMatch(/^given\nlo\nCapBnd:\s0+\nNoNewPrivs:\s1\ndocker-init\n$/);
  const [{ HostConfig }] = JSON.parse(await engine.docker('inspect', await ours(engine)));
  expect(HostConfig).toMatchObject({ Memory: 64 * 2 ** 20, NanoCpus: 5e8, PidsLimit: 512 });
  await process.stop();
  expect(said.stderr).toMatch(
    /private.*No such file.*\n.*\/in\/new: Read-only.*\n.*\/new: Read-only.*\n$/,
  );
  expect(readFileSync(join(project, 'out/made'), 'utf8')).toBe('made\n');
});

test('removes a container with no shell after the host is killed', async ({ engine }) => {
  const spec = {
    cmd: '/bin/busybox',
    args: ['sh', '-c', 'echo up; /bin/busybox sleep 600'],
    env: {},
  };
  await killHostOf(engine, { image: 'bare' }, spec);
  await expect.poll(() => ours(engine)).toBe('');
});

test('says what to do about a missing program or dependency', async ({ engine }) => {
  const absent = await launchIn(engine.host, { image: 'busybox' }, { cmd: 'npx' });
  await absent.process.exited;
  expect(absent.said.stderr).toContain('"npx", or a program that it runs, is not in the container');
  const offline = await launchIn(
    engine.host,
    { image: 'busybox' },
    script('echo EAI_AGAIN >&2; exit 1'),
  );
  await offline.process.exited;
  expect(offline.said.stderr).toMatch(/must be in the image, or set `network: true`/);
});

test('pulls a missing image with progress, and explains one that cannot be had', async ({
  engine,
}) => {
  const registry = await serveImage(engine, 'busybox');
  const { process, said, logs } = await launchIn(
    engine.host,
    { image: `${registry}/served:1` },
    script('cat /pulled'),
  );
  await process.exited;
  expect(said.stdout).toBe('from the registry');
  expect(logs.map(({ message }) => message).join('\n')).toMatch(/^Pulling .*Pull complete/s);
  await expect(launchIn(engine.host, { image: `${registry}/absent:1` }, {})).rejects.toThrow(
    /could not be pulled/,
  );
});

test('refuses what it cannot contain, and leaves nothing', async ({ engine }) => {
  const marker = join(scratchFolder(), 'ran');
  const start = (container: ContainerConfig, extra = {}, host = engine.host) =>
    launchIn(host, container, { cmd: 'touch', args: [marker], ...extra });
  const shellLess = await engine.docker(
    'run',
    '-d',
    '--network=none',
    'bare',
    '/bin/busybox',
    'sleep',
    '600',
  );
  await expect(start({ id: shellLess })).rejects.toThrow(/did not run `sh`/);
  await engine.docker('kill', shellLess);
  await expect(start({ id: shellLess })).rejects.toThrow(/not running/);
  await expect(start({ id: 'absent' })).rejects.toThrow(/no container "absent"/);
  await expect(start({ image: 'busybox', mounts: [`${marker}:/x`] })).rejects.toThrow(
    /does not exist/,
  );
  await expect(start({ image: 'busybox', mounts: ['a:b:c:d'] })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
  });
  await expect(start({ image: 'busybox' }, { files: { '../x': '' } })).rejects.toThrow(
    /relative path/,
  );
  await expect(start({ image: 'busybox' }, {}, `unix://${marker}.sock`)).rejects.toThrow(
    /no Docker engine answers/,
  );
  await expect(start({ image: 'busybox' }, {}, 'ftp://x')).rejects.toThrow(/Correct DOCKER_HOST/);
  expect(existsSync(marker)).toBe(false);
  expect(await ours(engine)).toBe('');
});

test.for(['own', 'existing'])(
  'a lost engine ends the process in an %s container',
  async (kind, { engine }) => {
    const { container, leftovers } = await place(engine, kind, 'busybox');
    const sockets: Socket[] = [];
    const path = join(scratchFolder(), 'relay.sock');
    const relay = createServer({ allowHalfOpen: true }, (near) => {
      const far = connect({ path: engine.host.slice('unix://'.length), allowHalfOpen: true });
      near
        .on('error', () => far.destroy())
        .pipe(far)
        .on('error', () => near.destroy())
        .pipe(near);
      sockets.push(near, far);
    }).listen(path);
    const { process, said } = await launchIn(`unix://${path}`, container, script(STUBBORN));
    await expect.poll(() => said.stdout).toBe('up\n');
    const id = container.id ?? (await ours(engine));
    await expect.poll(() => engine.docker('top', id)).toContain('echo ready');
    relay.close();
    for (const socket of sockets) socket.destroy();
    expect(await process.exited).toEqual({ code: null, signal: null });
    await expect.poll(leftovers, { interval: 300 }).toEqual([]);
  },
);
