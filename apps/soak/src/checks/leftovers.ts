import { execFile } from 'node:child_process';
import { readdirSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Findings } from './findings.js';

/** Closed sockets and the launcher's watchdog take a moment to go. */
const MOST_LOOKS = 20;

/** Some builds of Node open this when they first need it, and keep it. */
const RANDOM_SOURCE = 'file descriptor of /dev/urandom';

type Tally = Map<string, number>;

/** Takes stock of this process, and gives the function that reports what has been added since. */
export async function watchLeftovers(
  folder: string,
  temporary: string,
  findings: Findings,
): Promise<() => Promise<void>> {
  // The first import of this module opens standard input, and libraries import it late.
  await import('node:process');
  // Node opens descriptors of its own for its first child process, so that comes first.
  const processesBefore = await processes(folder);
  const handlesBefore = await handles();
  const listenersBefore = listeners();

  return async () => {
    // Servers and their files have to be gone the moment that `close` resolves.
    for (const name of readdirSync(temporary)) findings.add('folders', name);
    let running = surplus(await processes(folder), processesBefore);
    const servers = running.filter((line) => line.includes(folder));
    let open = surplus(await handles(), handlesBefore);
    for (let look = 0; look < MOST_LOOKS && running.length + open.length > 0; look++) {
      await sleep(100);
      running = surplus(await processes(folder), processesBefore);
      open = surplus(await handles(), handlesBefore);
    }
    for (const left of new Set([...servers, ...running])) findings.add('processes', left);
    for (const left of open) findings.add('handles', left);
    for (const left of surplus(listeners(), listenersBefore)) findings.add('listeners', left);
  };
}

/** The children of this process, and any orphan whose command line names the run's folder. */
async function processes(folder: string): Promise<Tally> {
  const listing = promisify(execFile)('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], {
    maxBuffer: 2 ** 26,
  });
  return tally(
    (await listing).stdout.split('\n').flatMap((line) => {
      const [pid, parent, ...command] = line.trim().split(/\s+/);
      const ours = Number(parent) === process.pid || line.includes(folder);
      return ours && Number(pid) !== listing.child.pid ? [`${pid} ${command.join(' ')}`] : [];
    }),
  );
}

async function handles(): Promise<Tally> {
  // Those of `ps` are closed a turn after its output has come.
  await sleep(10);
  const descriptors = readdirSync('/dev/fd')
    .map(describeDescriptor)
    .filter((kind) => kind !== RANDOM_SOURCE);
  return tally([...process.getActiveResourcesInfo(), ...descriptors]);
}

function describeDescriptor(number: string): string {
  try {
    return `file descriptor of ${readlinkSync(`/dev/fd/${number}`).replace(/:\[\d+\]$/, '')}`;
  } catch {
    // That of the listing itself is closed by now, and only Linux has these links.
    return 'file descriptor';
  }
}

function listeners(): Tally {
  const emitter: NodeJS.EventEmitter = process;
  return new Map(
    emitter
      .eventNames()
      .map((name) => [`process.on('${String(name)}')`, emitter.listenerCount(name)]),
  );
}

function tally(names: readonly string[]): Tally {
  const counts: Tally = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function surplus(now: Tally, before: Tally): string[] {
  return [...now].flatMap(([name, count]) =>
    Array.from({ length: Math.max(0, count - (before.get(name) ?? 0)) }, () => name),
  );
}
