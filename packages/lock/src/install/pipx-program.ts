import { join } from 'node:path';
import { normalisePypiName } from '@toolyard/guard-malware';
import type { LockableLaunch } from '../launch/reading.js';
import { textOf } from '../local-files.js';
import { namesIn } from './install-record.js';
import { sitePackagesOf } from './pypi-command.js';

/**
 * What `pipx run` runs: the package's entry point for pipx, else its program of that name, else its
 * only program if the package was named.
 */
export async function pipxProgram(
  { program = 'python', provider, args }: LockableLaunch,
  venv: string,
): Promise<{ program: string; args: string[] }> {
  if (provider === undefined) return { program, args };
  const modules = sitePackagesOf(venv);
  const info = namesIn(modules).find(
    (name) => normalisePypiName(/^(.+)-[^-]+\.dist-info$/.exec(name)?.[1] ?? '') === provider,
  );
  const text = (info && (await textOf(join(modules, info, 'entry_points.txt')))) ?? '';
  const entriesOf = (group: string) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => section.startsWith(`[${group}]`))
      .flatMap((section) => [...section.matchAll(/^([\w.-]+) *= *([\w.]+):([\w.]+)/gm)]);
  const [, , module, callable] = entriesOf('pipx.run').find(([, name]) => name === program) ?? [];
  if (module) {
    const code = `import sys, ${module}; sys.argv[0] = "${program}"; sys.exit(${module}.${callable}())`;
    return { program: 'python', args: ['-c', code, ...args] };
  }
  const names = ['console_scripts', 'gui_scripts'].flatMap(entriesOf).map(([, name]) => name);
  const only = normalisePypiName(program) === provider && names.length === 1 && names[0];
  return { program: only || program, args };
}
