import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { TestContext } from 'vitest';
import { missing, needProgram } from './programs.js';

const run = promisify(execFile);

/** A Docker engine of the test's own. */
export interface DockerEngine {
  /** Its address, as `DOCKER_HOST` takes it. */
  host: string;
  /** Runs the Docker client against it, and resolves with the output. */
  docker(...args: string[]): Promise<string>;
  /** Makes an image of what `fill` puts into an empty root. `changes` are Dockerfile lines. */
  importImage(
    name: string,
    fill: (root: string) => Promise<void>,
    changes?: string[],
  ): Promise<void>;
  stop(): Promise<void>;
}

/** Starts an engine with no networking, on a private socket in a temporary folder. */
export async function startDockerEngine(context: Pick<TestContext, 'skip'>): Promise<DockerEngine> {
  const [dockerd, client] = [needProgram(context, 'dockerd'), needProgram(context, 'docker')];
  if (process.getuid?.() !== 0) missing(context, 'A Docker engine can only be started as root');
  const folder = mkdtempSync(join(tmpdir(), 'toolyard-docker-'));
  const host = `unix://${folder}/docker.sock`;
  writeFileSync(join(folder, 'daemon.json'), '{}');
  const daemon = spawn(
    dockerd,
    [
      ...['--host', host, '--config-file', `${folder}/daemon.json`, '--pidfile', `${folder}/pid`],
      ...['--data-root', `${folder}/data`, '--exec-root', `${folder}/exec`, '--bridge=none'],
      ...['--iptables=false', '--ip6tables=false', '--ip-forward=false', '--ip-masq=false'],
    ],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const exited = once(daemon, 'exit');
  const stop = async () => {
    daemon.kill('SIGTERM');
    await exited;
    const mounted = readFileSync('/proc/mounts', 'utf8')
      .split('\n')
      .map((line) => line.split(' ')[1]);
    for (const path of mounted.reverse())
      if (path?.startsWith(`${folder}/`)) await run('umount', [path]);
    rmSync(folder, { recursive: true, force: true });
  };
  let log = '';
  const listening = new Promise<true>((resolve) =>
    daemon.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-20_000);
      if (log.includes('API listen on')) resolve(true);
    }),
  );
  if ((await Promise.race([listening, exited])) !== true) {
    await stop();
    missing(context, `dockerd does not start here: ${log.slice(-500)}`);
  }
  const docker = async (...args: string[]) =>
    (await run(client, ['--config', folder, '--host', host, ...args])).stdout.trim();
  return {
    host,
    docker,
    stop,
    async importImage(name, fill, changes = []) {
      const root = mkdtempSync(join(folder, 'root-'));
      await Promise.all(['bin', 'tmp'].map((it) => mkdir(join(root, it))));
      await fill(root);
      await run('chmod', ['755', root]);
      await run('tar', ['-C', root, '-cf', `${root}.tar`, '.']);
      await docker('import', ...changes.flatMap((line) => ['--change', line]), `${root}.tar`, name);
      for (const path of [root, `${root}.tar`]) rmSync(path, { recursive: true });
    },
  };
}

/** Copies a program or library of this machine into an image's root, with the libraries it needs. */
export async function carryProgram(root: string, program: string, target = program): Promise<void> {
  // `ldd` fails for a static program, which needs none.
  const listed = await run('ldd', [program]).catch(() => ({ stdout: '' }));
  const libraries = listed.stdout.match(/\/\S+(?= \(0x)/g) ?? [];
  // Some builds find their libraries by a path from the program's own folder, which ldd leaves in.
  const home = `${dirname(await realpath(program))}/`;
  const placeOf = (library: string): string =>
    library.startsWith(`${home}../`) ? join(dirname(target), library.slice(home.length)) : library;
  for (const [from, to] of [
    [program, target],
    ...libraries.map((it) => [it, placeOf(it)]),
  ] as const) {
    await mkdir(dirname(join(root, to ?? '')), { recursive: true });
    await cp(await realpath(from ?? ''), join(root, to ?? ''));
  }
}
