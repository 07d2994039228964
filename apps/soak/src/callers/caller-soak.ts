import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, memorySecretStore } from '@toolyard/core';
import { serveHttp } from '@toolyard/gateway';
import { createToolyard, type Toolyard } from 'toolyard';
import type { Findings } from '../checks/findings.js';
import { MemoryWatch } from '../checks/memory-watch.js';
import { Random } from '../random.js';
import { inScratch } from '../scratch.js';
import { COMPLAINTS } from '../servers/user-session.js';
import { builtFile } from '../subjects/subject.js';
import { Crowd } from './crowd.js';
import { EVENTS } from './doors.js';
import { configOf, EXTENSIONS, type KeyName, NAMES } from './extensions.js';
import { checkForKeys, User } from './user.js';
import type { World } from './visit.js';

const KEYS: readonly KeyName[] = ['WEB_KEY', 'LOCAL_KEY'];
/** The part of the calls after which memory is first measured. */
const WARM_UP = 0.25;
/** The part of the users who come back to a second manager. */
const RETURNING = 0.2;
const LONGEST_IDLE_STOP_MS = 30_000;

export interface CallerSoakOptions {
  callers: number;
  calls: number;
  seed: number;
}

export interface CallerSoakReport {
  /** How often each thing happened. */
  counts: Record<string, number>;
  heapGrowthBytes: number;
  failed: Findings['failed'];
}

/** Runs one soak of many callers. Like `soak`, it needs this process alone. */
export function soakCallers(options: CallerSoakOptions): Promise<CallerSoakReport> {
  return inScratch(async ({ folder, findings, auditLeftovers }) => {
    writeFileSync(join(folder, COMPLAINTS), '');
    const server = fork(builtFile('user-http-server'), [folder], { execArgv: [], stdio: 'ignore' });
    const exited = once(server, 'exit');
    const [{ port }] = await once(server, 'message');
    const uri = `http://127.0.0.1:${port}/mcp`;
    const report = await exercise(folder, uri, findings, options).finally(() => server.kill());
    await exited;
    await auditLeftovers();
    auditFiles(folder, findings);
    return { ...report, failed: findings.failed };
  });
}

async function exercise(
  folder: string,
  uri: string,
  findings: Findings,
  { callers, calls, seed }: CallerSoakOptions,
): Promise<Omit<CallerSoakReport, 'failed'>> {
  const users = Array.from({ length: callers }, (_, index) => new User(index, findings));
  const nameOf = ({ tenant, id }: Caller): string => `${tenant}/${id}`;
  const unstored = new Map(users.flatMap((it) => (it.stores ? [] : [[nameOf(it.caller), it]])));
  const counts: Record<string, number> = {};
  const count = (what: string): number => {
    counts[what] = (counts[what] ?? 0) + 1;
    return counts[what];
  };
  const callerSecrets = memorySecretStore();
  const memory = new MemoryWatch(findings);
  const random = new Random(seed);
  let revision = 0;

  async function withManager<Value>(work: (crowd: Crowd, toolyard: Toolyard) => Promise<Value>) {
    await using toolyard = await createToolyard({
      config: configOf(folder, uri, revision),
      callerSecrets,
      credentials: (name, { caller }) => unstored.get(nameOf(caller))?.key(name as KeyName),
      restart: { delayMs: 10, maxDelayMs: 200, steadyMs: 500 },
      listWaitMs: 60_000,
    });
    const reload = () => toolyard.reload(configOf(folder, uri, ++revision));
    const world: World = { toolyard, findings, memory, folder, count, reload };
    watchAsHost(world);
    for (const user of users.filter(({ stores }) => stores))
      for (const name of KEYS) await toolyard.setCredential(name, user.key(name), user);
    const gateway = await serveHttp(toolyard, {
      port: 0,
      verify: ({ token }) => users[Number(token)]?.caller,
      limits: { rate: 1_000_000 },
      onError: (error) => checkForKeys(findings, "the gateway's log", error),
    });
    return await work(new Crowd(world, gateway.url, users, random), toolyard).finally(() =>
      gateway.close(),
    );
  }

  const heapGrowthBytes = await withManager(async (crowd, toolyard) => {
    await crowd.listAll();
    await crowd.play(calls * WARM_UP);
    await rest(toolyard, findings);
    const before = await memory.measure();
    await crowd.play(calls * (1 - WARM_UP));
    await rest(toolyard, findings);
    return memory.audit(before);
  });
  // A second manager begins with the lists that the first has saved.
  await withManager((crowd) => crowd.listAll(RETURNING));
  return { counts, heapGrowthBytes };
}

/** The host hears of every instance, and so can count them. */
function watchAsHost({ toolyard, findings, count }: World): void {
  for (const name of EVENTS)
    toolyard.on(name, (event) => checkForKeys(findings, `the host's ${name} event`, event));
  toolyard.on('status', ({ name, state, owner }) => {
    if (!owner) return;
    const extension = NAMES.find((known) => known === name) ?? 'web';
    const most = EXTENSIONS[extension].max_instances;
    const running = toolyard.status().find((status) => status.name === name)?.instances ?? 0;
    if (running > most) findings.add('limit', `${running} instances of ${name} ran`);
    if (state === 'ready') count('starts');
    if (state === 'idle' && running === most) count('stops while all places were taken');
  });
  toolyard.on('warning', ({ message }) => {
    if (/^A listener|A cleanup/.test(message)) findings.add('errors', message);
  });
}

/** Waits for the instances that stop when idle, and stops the rest, so that heaps can be compared. */
async function rest(toolyard: Toolyard, findings: Findings): Promise<void> {
  const lingering = () =>
    toolyard.status().find(({ name, instances }) => instances && ['brief', 'desk'].includes(name));
  const deadline = performance.now() + LONGEST_IDLE_STOP_MS;
  while (lingering() && performance.now() < deadline) await sleep(50);
  if (lingering()) findings.add('limit', `an idle instance of ${lingering()?.name} did not stop`);
  for (const name of NAMES) await toolyard.restartExtension(name);
}

/** What the servers have noted, and what the manager has saved. */
function auditFiles(folder: string, findings: Findings): void {
  for (const line of readFileSync(join(folder, COMPLAINTS), 'utf8').split('\n').filter(Boolean)) {
    const [check, sentence] = JSON.parse(line);
    findings.add(check, `a server says: ${sentence}`);
  }
  const saved = readdirSync(join(folder, 'home'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  if (!saved.some((text) => text.includes('mark-of-'))) findings.add('errors', 'no list was saved');
  for (const text of saved) {
    checkForKeys(findings, 'a saved file', text);
    const marks = new Set(text.match(/mark-of-u\d+/g));
    if (marks.size > 1) findings.add('crossing', `one saved file has ${[...marks].join(' and ')}`);
  }
}
