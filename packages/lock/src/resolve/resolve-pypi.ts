import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { normalisePypiName } from '@toolyard/guard-malware';
import { type PypiPackage, type PypiTree, pypiPackageSchema } from '../file/format.js';
import { type LockableLaunch, NotLockable } from '../launch/reading.js';
import { uvSettings } from './uv-settings.js';
import { cutoffOf, optionIn, type ResolveOptions, type Workspace } from './workspace.js';

/** The oldest Python that the `mcp` package runs on. */
const OLDEST_PYTHON = '3.10';
const MOST_TRIES = 6;

/** Without `--system`, uv would start the Python in the folder's `.venv`, and with it that project's code. */
const FLAGS = `--universal --generate-hashes --only-binary=:all: --no-python-downloads --no-header
  --annotation-style=split --strip-extras --refresh --system --quiet`.split(/\s+/);

/** Has uv work out a tree for every system, and every Python from the oldest that can run it. */
export async function resolvePypi(
  launch: LockableLaunch,
  workspace: Workspace,
  { minAgeDays = 0 }: ResolveOptions,
): Promise<{ tree: PypiTree; warnings: string[] }> {
  const { folder, write, run } = workspace;
  const [input, output] = [join(folder, 'wanted.in'), join(folder, 'found.txt')];
  await write('wanted.in', launch.request.requested.join('\n'));
  const { flags, wouldBuild } = await uvSettings(workspace);
  const choices = Object.entries({
    '--exclude-newer': cutoffOf(optionIn(launch, '--exclude-newer'), minAgeDays),
    '--prerelease': optionIn(launch, '--prerelease'),
    '--resolution': optionIn(launch, '--resolution'),
  }).flatMap(([flag, value]) => (value ? [`${flag}=${value}`] : []));
  const args = ['pip', 'compile', input, '-o', output, ...flags, ...FLAGS, ...choices];

  const asked = /(?:^|[>=]=?)(3\.\d+(?:\.\d+)?)/.exec(
    launch.python?.replace(/[<!]=?[\d.*]+/g, '') ?? '',
  );
  const isFixed = /^3\./.test(launch.python ?? '');
  let minPython = asked?.[1] ?? OLDEST_PYTHON;
  for (let tries = 1; ; tries++) {
    // Any interpreter will do, as nothing is built. Without this, uv tries every one on the machine.
    const { ok, stderr } = await run([...args, '--python=any', `--python-version=${minPython}`]);
    if (ok) break;
    const told = stderr
      .replace(/[×╰─▶│├]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    const needed = /does not satisfy Python ?>=? ?(3\.\d+(?:\.\d+)?)/.exec(told)?.[1];
    const isOtherPython = isFixed && !needed?.startsWith(`${launch.python}.`);
    if (!needed || needed === minPython || isOtherPython || tries === MOST_TRIES)
      throw failureOf(told, minAgeDays);
    minPython = needed;
  }
  const packages = pypiPackagesOf(await readFile(output, 'utf8'));
  const unbuilt = [...new Set(packages.map(({ name }) => name))].filter(wouldBuild).join(', ');
  const warnings = unbuilt
    ? [`Your uv settings ask for ${unbuilt} to be built from source. The lock uses wheels instead.`]
    : [];
  return { tree: { ...launch.request, ecosystem: 'PyPI', minPython, packages }, warnings };
}

/** Reads what `uv pip compile` writes: each requirement, then its hashes, then what needs it. */
function pypiPackagesOf(text: string): PypiPackage[] {
  const blocks = text.split(/\r?\n(?=\S)/).filter((block) => /^\w/.test(block));
  return blocks.map((block) => {
    const [, written = '', version, marker] =
      /^([\w.-]+)(?:==([^\s;]+) *(?:; *([^\\\r\n]*[^\\\s]))?)?/.exec(block) ?? [];
    const name = normalisePypiName(written);
    if (!version) throw notFromIndex(name);
    const hashes = [...new Set(block.match(/(?<=--hash=)sha(?:256|384|512):\w+/g))].sort();
    if (hashes.length === 0)
      throw new NotLockable(`The index gives no hash for ${name}==${version}.`);
    const via = block.match(/(?<=^ +#(?: via | {3}))[a-z0-9][a-z0-9-]*(?=\s*$)/gm)?.sort();
    const entry = { name, version, ...(marker && { marker }), ...(via && { via }), hashes };
    const parsed = pypiPackageSchema.safeParse(entry);
    if (parsed.success) return parsed.data;
    const member = String(parsed.error.issues[0]?.path[0]);
    throw new NotLockable(`${name} has a ${member} that cannot be locked.`);
  });
}

function failureOf(told: string, minAgeDays: number): Error {
  const linked = /Package `([\w.-]+)` was included as a URL dependency/.exec(told)?.[1];
  if (linked) return notFromIndex(linked);
  const unbuilt = /Wheels are required for `([\w.-]+)`/.exec(told)?.[1];
  if (unbuilt) {
    return new NotLockable(
      `${unbuilt} is published only as source, and building it would run its code.`,
    );
  }
  const advice = /No interpreter found|No Python/i.test(told)
    ? ' Run "uv python install" first.'
    : minAgeDays > 0 && /No solution/.test(told)
      ? ` Releases younger than ${minAgeDays} days are left out.`
      : '';
  const shown = told.replace(/^error: /, '').slice(0, 600);
  return new ToolyardError('UNAVAILABLE', `uv could not resolve it: ${shown}${advice}`);
}

function notFromIndex(name: string): NotLockable {
  return new NotLockable(`Its tree takes ${name} from a git repository, a URL or a path.`);
}
