import { join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { malwareCheckFromConfig } from '@toolyard/guard-malware';
import { type BuiltLock, lockPathOf, lockSection, readLaunch, updateLock } from '@toolyard/lock';
import type { LockSource } from '../wiring/lock-source.js';
import { samplePath } from './paths.js';
import type { SampleRegistry } from './serve-registry.js';

const PACKAGE = 'toolyard-invented-greeter';

/**
 * An `npx` entry for the registry's server, and its lock. That is made when it is first needed, as
 * `toolyard lock` would make it. The lock, the install and npm's own files all go into `folder`.
 */
export function sampleLock({ url }: SampleRegistry, folder: string) {
  const args = [
    '-y',
    `--registry=${url}`,
    '--noproxy=127.0.0.1',
    `--cache=${join(folder, 'npm')}`,
    `--userconfig=${join(folder, 'npmrc')}`,
    PACKAGE,
  ];
  // npm would download a tampered package again after long pauses.
  const envs = { npm_config_fetch_retries: '0' };
  const config = join(folder, 'toolyard.yaml');
  const malware = { offline: samplePath('advisories') };
  const closing = new AbortController();
  let making: Promise<BuiltLock> | undefined;

  async function make(): Promise<BuiltLock> {
    const launch = await readLaunch({ cmd: 'npx', args });
    const { entries } = await updateLock(
      [{ name: PACKAGE, launch, env: envs, workingDirectory: folder }],
      [config],
      { malware: malwareCheckFromConfig(malware), signal: closing.signal },
    );
    const reason = entries[0]?.reason;
    if (reason) throw new ToolyardError('START_FAILED', `It could not be locked. ${reason}`);
    // With `required`, no edit of the entry lets npx look for the invented name elsewhere.
    return lockSection.build(lockSection.parse({ required: true }), {
      baseFolder: folder,
      installFolder: join(folder, 'packages'),
      malware,
    });
  }

  function lock(): Promise<BuiltLock> {
    making ??= make().catch((error) => {
      making = undefined;
      throw error;
    });
    return making;
  }

  const isFor = (command: object): boolean =>
    'args' in command && [command.args].flat().some((arg) => String(arg).includes(PACKAGE));
  const source: LockSource = (command) => (isFor(command) ? lock() : undefined);
  return {
    entry: { type: 'stdio', cmd: 'npx', args, envs, cwd: folder },
    file: lockPathOf(config),
    lock,
    source,
    /** Whether an entry or a launch names the invented package. */
    isFor,
    async close(): Promise<void> {
      closing.abort();
      await Promise.allSettled([making]);
    },
  };
}
