import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { firstReleaseModule } from './first-release.js';
import { peerModule } from './install-peers.js';
import type { Entrant, Measure } from './measure.js';
import { type Figures, type Job, OUTCOME_FILE } from './trial/job.js';
import { runnersPath } from './warm-home.js';

const TRIAL_LIMIT_SECONDS = 60;
const QUICK_CLIENTS = 2;

/** What every trial of a run shares. */
export interface Stage {
  osvEndpoint: string;
  /** The command that pins what follows it to one core. Empty where there is none. */
  pin: readonly string[];
  quick: boolean;
  signal: AbortSignal;
  /** The home of every trial, where they are to share caches. Default: each one's own folder. */
  home?: string;
}

/** Runs one entrant once, in a new process and a new scratch folder. */
export async function runTrial(measure: Measure, entrant: Entrant, stage: Stage): Promise<Figures> {
  const { variant, work = measure.work, fleet = measure.fleet } = entrant;
  const { quick } = stage;
  const fewer = quick && fleet.clients ? { clients: QUICK_CLIENTS } : {};
  const job: Job = {
    module: moduleOf(entrant).href,
    variant,
    work,
    fleet: { ...fleet, ...fewer },
    quick,
  };
  const script = fileURLToPath(new URL('trial/main.js', import.meta.url));
  const pin = measure.oneCore ? stage.pin : [];
  const command = [...pin, process.execPath, '--expose-gc', script, JSON.stringify(job)];
  const folder = await mkdtemp(join(tmpdir(), 'toolyard-bench-'));
  try {
    if (entrant.primed) await runProcess(command, folder, stage, measure.limitSeconds);
    return await runProcess(command, folder, stage, measure.limitSeconds);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function moduleOf({ module, peer, firstRelease }: Entrant): URL {
  if (firstRelease) return firstReleaseModule(module);
  return peer ? peerModule(module) : new URL(`contenders/${module}.js`, import.meta.url);
}

async function runProcess(
  [program = '', ...args]: string[],
  folder: string,
  stage: Stage,
  limitSeconds = TRIAL_LIMIT_SECONDS,
): Promise<Figures> {
  const { signal } = stage;
  signal.throwIfAborted();
  const file = join(folder, OUTCOME_FILE);
  await rm(file, { force: true });
  const child = spawn(program, args, {
    cwd: folder,
    env: environment(folder, stage),
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: limitSeconds * 1000,
    killSignal: 'SIGKILL',
    signal,
  });
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => {
    stderr = `${stderr}${chunk}`.slice(-250);
  });
  await once(child, 'close');
  if (child.killed) throw new Error(`It did not finish in ${limitSeconds} s.`);
  if (!existsSync(file)) throw new Error(`Its process ended early: ${stderr}`);
  const outcome: { figures?: Figures; error?: string } = JSON.parse(await readFile(file, 'utf8'));
  if (!outcome.figures) throw new Error(outcome.error);
  return outcome.figures;
}

/** Little is inherited: NODE_EXTRA_CA_CERTS, for one, slows the start of every Node that gets it. */
export function environment(folder: string, { osvEndpoint, home }: Stage): NodeJS.ProcessEnv {
  return {
    PATH: home ? runnersPath() : process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: home ?? folder,
    TOOLYARD_HOME: join(home ?? folder, 'toolyard'),
    OSV_ENDPOINT: osvEndpoint,
    DOCKER_HOST: `unix://${join(folder, 'no-engine.sock')}`,
    DO_NOT_TRACK: '1',
    MASTRA_TELEMETRY_DISABLED: '1',
    MCP_USE_ANONYMIZED_TELEMETRY: 'false',
    OPENAI_AGENTS_DISABLE_TRACING: '1',
  };
}
