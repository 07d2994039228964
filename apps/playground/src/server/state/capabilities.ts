import { isJsonObject, type LaunchContext, messageOf } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { dockerLauncher } from '@toolyard/launcher-docker';
import { hostLauncher } from '@toolyard/sdk/node';
import type { Capability, LiveState } from '../protocol.js';

const PROBE_MS = 10_000;
const NO_UV = 'uv is not installed. Get it from docs.astral.sh/uv, then check again.';

/** Finds out whether uv and a Docker engine are there, by asking the launchers that would use them. */
export class Capabilities {
  /** Why uv is of no use although it is installed. */
  uvTrouble: string | undefined;
  #found: LiveState['capabilities'] = {};
  readonly #launcher = hostLauncher();

  /** A member is absent until its first check has ended. */
  get current(): LiveState['capabilities'] {
    if (this.uvTrouble === undefined) return this.#found;
    return { ...this.#found, uv: { available: false, detail: this.uvTrouble } };
  }

  async refresh(): Promise<void> {
    const [hasUv, docker] = await Promise.all([this.hasProgram('uvx'), probeEngine()]);
    const detail = hasUv ? 'uv is installed.' : NO_UV;
    this.#found = { uv: { available: hasUv, detail }, docker };
  }

  /** Whether the program starts and tells its version. */
  async hasProgram(cmd: string): Promise<boolean> {
    const started = await this.#launcher
      .start({ cmd, args: ['--version'], env: {} }, probeContext())
      .catch(() => undefined); // Not starting is the answer.
    if (!started) return false;
    const inTime = await settlesWithin(PROBE_MS, started.exited);
    await started.stop({ force: !inTime });
    const { code } = await started.exited;
    return code === 0;
  }
}

/** Asks for a container that does not exist: an engine that is there answers 404. */
async function probeEngine(): Promise<Capability> {
  const context = { ...probeContext(), container: { id: `toolyard-probe-${crypto.randomUUID()}` } };
  let failure: unknown;
  try {
    await (await dockerLauncher().start({ cmd: 'true', args: [], env: {} }, context)).stop();
  } catch (error) {
    failure = error;
  }
  for (let link = failure; isJsonObject(link); link = link.cause) {
    if (link.statusCode === 404) return { available: true, detail: 'A Docker engine answers.' };
  }
  const reason = messageOf(failure instanceof Error ? (failure.cause ?? failure) : failure);
  const brief = reason.replace(/ \(.*\)/, '');
  return { available: false, detail: brief.charAt(0).toUpperCase() + brief.slice(1) };
}

function probeContext(): LaunchContext {
  const signal = AbortSignal.timeout(PROBE_MS);
  return { extension: 'probe', workingDirectory: process.cwd(), signal, log() {} };
}
