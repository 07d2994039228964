import { readdirSync, readFileSync } from 'node:fs';
import type { ContainerConfig, LaunchSpec, LogEntry } from '@toolyard/core';
import { afterAll, test as base, onTestFinished, type TestContext } from 'vitest';
import { type DockerEngine, startDockerEngine } from '../../../test-support/docker-engine.js';
import { dockerLauncher } from '../src/index.js';

type Prepare = (engine: DockerEngine, context: Pick<TestContext, 'skip'>) => Promise<void>;

/** A `test` whose `engine` is started and prepared once for the file. */
export function testWithEngine(prepare: Prepare) {
  let started: DockerEngine | undefined;
  let prepared: Promise<void> | undefined;
  afterAll(() => started?.stop());
  return base.extend<{ engine: DockerEngine }>({
    engine: async ({ skip }, use) => {
      started ??= await startDockerEngine({ skip });
      prepared ??= prepare(started, { skip });
      await prepared;
      await use(started);
    },
  });
}

/** Starts a process through the launcher, and collects what it says. */
export async function launchIn(
  host: string,
  container: ContainerConfig,
  spec: Partial<LaunchSpec>,
  { workingDirectory = '/', signal = new AbortController().signal, logs = [] as LogEntry[] } = {},
) {
  const process = await dockerLauncher({ host }).start(
    { cmd: 'sh', args: [], env: {}, ...spec },
    { extension: 'boxed', workingDirectory, signal, container, log: (entry) => logs.push(entry) },
  );
  onTestFinished(() => process.stop({ force: true }));
  const said = { stdout: '', stderr: '' };
  process.onStdout((chunk) => {
    said.stdout += Buffer.from(chunk);
  });
  process.onStderr((chunk) => {
    said.stderr += Buffer.from(chunk);
  });
  return { process, said, logs };
}

/** The command lines of all the processes that can be seen from here, contained ones too. */
export function commandLines(): string[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return [readFileSync(`/proc/${pid}/cmdline`, 'utf8')];
      } catch {
        // It ended after the listing.
        return [];
      }
    });
}
