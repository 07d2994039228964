import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { sandboxLauncher } from '@toolyard/launcher-sandbox';
import { expect, test } from 'vitest';
import { needProgram } from '../../../../test-support/programs.js';
import { startPypiIndex } from '../../../../test-support/pypi-index.js';
import { lockedProject, PYTHON_SERVER, writeLock } from '../../test/locked-host.js';
import { readLaunch } from '../launch/read-launch.js';
import { resolveTree } from '../resolve/resolve-tree.js';
import { readInstall } from './install-record.js';
import { savedFileIn } from './saved-files.js';

/** Python runs this line of a `.pth` file whenever it starts in the venv. */
const NOTE_START =
  'import os, sys; open(sys.prefix + "/starts", "a").write("%d\\n" % os.getppid())';

/** Keeps data in its own package, and in the folder that a checkout would have above `src`. */
const COUNT_STARTS = `import os, pathlib
for folder in pathlib.Path(__file__).resolve().parents[0:3:2] if "COUNT" in os.environ else []:
    with open(folder / "starts", "a") as file: file.write("x")
    os.environ["COUNT"] += (folder / "starts").read_text() + " "`;

async function published(context: Parameters<typeof needProgram>[0], pth = NOTE_START) {
  const uv = needProgram(context, 'uv');
  const index = await startPypiIndex([
    {
      name: 'server',
      bins: { server: `${COUNT_STARTS}\n${PYTHON_SERVER}` },
      dependencies: ['part'],
    },
    { name: 'part', files: { 'part.pth': pth, 'part/template.py': '{% if %}' } },
  ]);
  // A version manager's shims would make uv's search for a Python slow.
  const PATH = [dirname(uv), '/usr/bin', '/bin'].join(delimiter);
  const project = lockedProject([], { ...index.environment, PATH });
  const launch = await readLaunch({ cmd: 'uvx', args: ['server'] });
  if (launch.kind !== 'lockable') throw new Error('It is not lockable.');
  writeLock(project.lock, (await resolveTree(launch, { env: project.envs })).tree);
  rmSync(project.user, { recursive: true });
  return { index, ...project };
}

test('a server starts from its own compiled venv, later without uv, its cache or the index', async (context) => {
  const { index, host, installs, root, user, folder, envs } = await published(context);
  const tools = join(folder, 'tools');
  mkdirSync(tools);
  symlinkSync(needProgram(context, 'uv'), join(tools, 'uv'));
  const fields = { envs: { PATH: `${tools}${delimiter}${envs.PATH}` } };
  await (await host()).start(`${tools}/uvx server`, fields);
  const { code = '' } = readInstall(root, installs()[0] ?? '') ?? {};
  expect(execFileSync('find', [code, '-path', '*/part/*.pyc'], { encoding: 'utf8' })).not.toBe('');
  // Only the server's own start has run any of it, and not the install.
  expect(new Set(readFileSync(join(code, 'starts'), 'utf8').match(/\d+/g))).toEqual(
    new Set([`${process.pid}`]),
  );

  index.offline = true;
  for (const gone of [user, join(tools, 'uv')]) rmSync(gone, { recursive: true });
  const later = await host();
  const facts = await later.start(`${tools}/uvx server --zone UTC`, fields);
  expect(facts).toMatchObject({
    parent: process.pid,
    prefix: code,
    argv: [join(code, 'bin', 'server'), '--zone', 'UTC'],
  });
  expect(facts.env.PATH.split(delimiter).slice(0, 2)).toEqual([join(code, 'bin'), tools]);
  // Another PATH has uv asked again, and leads to the same Python.
  expect((await later.start('uvx server', { name: 'again' })).prefix).toBe(code);
  await expect(later.start('uvx Server', { name: 'misspelt' })).rejects.toThrow(
    'no program "Server". They have: server.',
  );
});

test('another Python gets its own install, which is replaced when that Python has gone', async (context) => {
  const { host, installs, folder, envs } = await published(context);
  const ask = 'import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)';
  const [executable = '', prefix = ''] = execFileSync('python3', ['-c', ask], {
    encoding: 'utf8',
    env: { PATH: `${envs.PATH}${delimiter}${process.env.PATH}` },
  }).split('\n');
  const other = join(folder, 'python');
  mkdirSync(join(other, 'bin'), { recursive: true });
  copyFileSync(executable, join(other, 'bin', 'python3'));
  symlinkSync(join(prefix, 'lib'), join(other, 'lib'));
  const fields = { envs: { PATH: `${join(other, 'bin')}${delimiter}${envs.PATH}` } };
  const { manager, start } = await host();
  const before = await start('uvx server', fields);
  await manager.removeExtension('s');
  rmSync(other, { recursive: true });
  expect(existsSync(join(before.prefix, 'bin', 'python'))).toBe(false);
  expect((await start('uvx server', fields)).prefix).not.toBe(before.prefix);
  expect(installs()).toHaveLength(2);
});

test('a tampered wheel is refused with a cold cache, whatever the variables say', async (context) => {
  const { index, host, installs } = await published(context);
  index.tamper('part');
  const { start } = await host();
  const refusal = {
    code: 'BLOCKED',
    message: expect.stringMatching(/of part==1.0.0 does not have/),
  };
  const envs = { UV_NO_VERIFY_HASHES: '1' };
  await expect(start('uvx server', { envs })).rejects.toMatchObject(refusal);
  index.publish({ name: 'part', files: { 'part/other.py': '' } });
  await expect(start('uvx server')).rejects.toMatchObject(refusal);
  expect(installs()).toEqual([]);
});

test('pipx run and uv run start directly, from wheels although the settings ask for a build', async (context) => {
  const { index, host, folder, user, lock, envs } = await published(context);
  const buildMarker = join(folder, 'built');
  index.publish(
    { name: 'Other_Tool', bins: { only: PYTHON_SERVER } },
    { name: 'Other_Tool', buildMarker },
  );
  const launch = await readLaunch({ cmd: 'uvx', args: ['other-tool'] });
  if (launch.kind !== 'lockable') throw new Error('It is not lockable.');
  writeLock(lock, (await resolveTree(launch, { env: envs })).tree);
  for (const made of [join(user, 'uv'), join(folder, 'app')]) mkdirSync(made, { recursive: true });
  writeFileSync(join(user, 'uv', 'uv.toml'), 'no-binary-package = ["other-tool"]');
  writeFileSync(join(folder, 'app', 's.py'), 'import other_tool.bin_only');
  const { start } = await host({ required: true });
  const lines = {
    'pipx run other-tool a': /bin\/only a$/,
    'pipx run --spec other-tool only': /bin\/only$/,
    'uv run --with other-tool -m other_tool.bin_only a': /bin_only.py a$/,
    'uv --directory app run --with other-tool s.py a': /^s.py a$/,
  };
  for (const [at, [line, argv]] of Object.entries(lines).entries()) {
    const facts = await start(line, { name: `s${at}` });
    expect(facts.argv.join(' ')).toMatch(argv);
    expect(facts.parent).toBe(process.pid);
  }
  expect(existsSync(buildMarker)).toBe(false);
  writeFileSync(join(user, 'uv', '.python-version'), '3.99\n');
  await expect(
    start('uv run --with other-tool only', { envs: { UV_PYTHON_DOWNLOADS: 'never' } }),
  ).rejects.toThrow('uv has no Python 3.99');
  writeFileSync(join(folder, 'pyproject.toml'), '[project]');
  await expect(start('uv run --with other-tool only')).rejects.toThrow(/from the project/);
});

test('a sandboxed server keeps what it writes beside its code', async (context) => {
  needProgram(context, 'bwrap');
  const { host, root, installs } = await published(context, '');
  const launchers = { sandbox: sandboxLauncher() };
  const { start, manager, warnings } = await host(undefined, false, { launchers });
  const fields = { sandbox: true, envs: { COUNT: 'seen ' } };
  expect((await start('uvx server', fields)).env.COUNT).toBe('seen x x ');
  await manager.removeExtension('s');
  expect((await start('uvx server', fields)).env.COUNT).toBe('seen xx xx ');
  expect(savedFileIn(join(root, installs()[0] ?? ''))).toBeUndefined();
  expect(warnings).toEqual([]);
});
