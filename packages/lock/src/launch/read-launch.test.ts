import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { readLaunch } from './read-launch.js';

/** Words are parted by spaces, and `␣` is a space within one. */
function read(
  line: string,
  env: Record<string, string> = {},
  contained = false,
  files: Record<string, string> = {},
) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const [cmd = '', ...args] = line.split(' ').map((word) => word.replaceAll('␣', ' '));
  return readLaunch(
    { cmd, args, env: { HOME: cwd, XDG_CONFIG_HOME: cwd, ...env }, cwd },
    { contained },
  );
}

test.each<[string, string, string | undefined, string[]]>([
  ['npx -y @acme/files /tmp --port 1', 'npm:@acme/files', undefined, ['/tmp', '--port', '1']],
  ['npx files@next -y -- x', 'npm:files@next', undefined, ['-y', '--', 'x']],
  ['npx --yes -- files@>=1␣<2', 'npm:files@>=1 <2', undefined, []],
  ['npx old@npm:files@1', 'npm:old@npm:files@1', undefined, []],
  ['npx -p b@1 --package=a serve -p 80', 'npm:a b@1', 'serve', ['-p', '80']],
  ['npx --before 2024-01-01 files', 'npm:files --before=2024-01-01', undefined, []],
  ['npm exec files --yes -- --port 1', 'npm:files', undefined, ['--port', '1']],
  ['npm x --package files -- serve a', 'npm:files', 'serve', ['a']],
  ['cmd /c npx -y files C:\\My␣Files', 'npm:files', undefined, ['C:\\My Files']],
  ['C:\\Windows\\cmd.exe /d /C npx␣-y␣files␣a', 'npm:files', undefined, ['a']],
  ['pnpm dlx files a', 'npm:files', undefined, ['a']],
  ['bunx files@1 a', 'npm:files@1', undefined, ['a']],
  ['npx files npx -y other', 'npm:files', undefined, ['npx', '-y', 'other']],
  ['uvx Time_Server --zone UTC', 'pypi:time-server', 'Time_Server', ['--zone', 'UTC']],
  ['uvx time@latest', 'pypi:time', 'time', []],
  ['uvx time[b,a]@1.2', 'pypi:time[a,b]==1.2', 'time', []],
  ['uv tool run -q time␣>=␣1,<2 --with x', 'pypi:time<2,>=1', 'time', ['--with', 'x']],
  ['uvx --from time==1 --with a[x,y]>=1,<2,b now', 'pypi:a[x,y]<2,>=1 b time==1', 'now', []],
  ['uvx -p python3.12 time', 'pypi:time --python=3.12', 'time', []],
  ['uvx --prerelease allow time', 'pypi:time --prerelease=allow', 'time', []],
  ['uvx --with mcp<3 python ${files}/run.py', 'pypi:mcp<3', 'python', ['${files}/run.py']],
  ['uvx -w a;os_name=="nt" python@3.11', 'pypi:a; os_name=="nt" --python=3.11', 'python', []],
  ['yarn dlx -q @acme/files@1 a', 'npm:@acme/files@1', undefined, ['a']],
  ['yarn dlx -p b --package a@2 serve -p 80', 'npm:a@2 b', 'serve', ['-p', '80']],
  ['pipx run time==1 --zone UTC', 'pypi:time==1', 'time', ['--zone', 'UTC']],
  ['pipx run --python 3.12 --spec time[a] now', 'pypi:time[a] --python=3.12', 'now', []],
  ['uv run --with mcp --with a,b s.py -m', 'pypi:a b mcp', 'python', ['s.py', '-m']],
  ['uv run -w time -p 3.12 python -m time', 'pypi:time --python=3.12', 'python', ['-m', 'time']],
  ['uv run --with time -m time.main a', 'pypi:time', 'python', ['-m', 'time.main', 'a']],
  ['uv run --with mcp[cli] mcp run s.py', 'pypi:mcp[cli]', 'mcp', ['run', 's.py']],
])('%s asks for %s', async (line, key, program, args) => {
  const reading = await read(line);
  expect(reading).toMatchObject({ kind: 'lockable', key, args });
  expect(Object(reading).program).toBe(program);
});

test("a registry is passed to the tool, and is no part of the tree's name", async () => {
  expect(
    await read('npx --registry https://u:pw@r.test --@a:registry=https://a.test f'),
  ).toMatchObject({
    key: 'npm:f',
    settings: {
      npm_config_registry: 'https://u:pw@r.test',
      'npm_config_@a:registry': 'https://a.test',
    },
  });
  expect(
    await read('uvx --index https://a.test --index=https://b.test --native-tls f'),
  ).toMatchObject({
    key: 'pypi:f',
    settings: { UV_INDEX: 'https://a.test https://b.test', UV_NATIVE_TLS: 'true' },
  });
});

test("the launch's variables choose versions as uv's flags do", async () => {
  const env = { UV_PYTHON: '3.12', UV_PRERELEASE: 'allow' };
  expect(await read('uvx f', env)).toMatchObject({
    key: 'pypi:f --prerelease=allow --python=3.12',
  });
  expect(await read('uvx -p 3.11 f', env)).toMatchObject({ python: '3.11' });
  expect(await read('uvx f', { UV_OVERRIDE: 'o.txt' })).toMatchObject({ kind: 'unlockable' });
});

test.each([
  ['/opt/node/bin/npx f', '/opt/node/bin/npm'],
  ['C:\\node\\npx.cmd f', 'C:\\node\\npm.cmd'],
  ['~/.local/bin/uvx f', '~/.local/bin/uv'],
  ['/opt/bun/bunx f', 'npm'],
])('%s is resolved by %s', async (line, tool) => {
  expect(await read(line)).toMatchObject({ tool });
});

test.each<[string, RegExp]>([
  ['npx github:acme/files', /git repository/],
  ['npx acme/files', /git repository/],
  ['npx files@https://hunter2@x.test/f.tgz', /git repository/],
  ['npx ./server', /a path/],
  ['npx files.tgz', /a path/],
  ['npx -p a@1 -p a@2 serve', /two versions of a/],
  ['npx -p a ./serve', /plain name/],
  ['npx --node-options=hunter2 files', /flag --node-options of npx/],
  ['npx --yes=false files', /flag --yes/],
  ['npx -c files', /flag -c/],
  ['npm exec files --port 1', /flag --port/],
  ['npm exec -p a serve', /flag -p/],
  ['bunx --bun files', /flag --bun/],
  ['npx', /nothing to run/],
  ['cnpx files', /Start the server with npx or uvx/],
  ['pipx run --pip-args=--pre time', /flag --pip-args/],
  ['pipx run --spec git+https://hunter2@x.test/t time', /git repository/],
  ['pipx run https://x.test/s.py', /not a file on this machine/],
  ['deno -A npm:files', /deno cannot/],
  ['mise exec pipx:time -- time', /mise cannot/],
  ['yarn --cwd app dlx files', /flag --cwd/],
  ['uv run --with-editable . server.py', /flag --with-editable/],
  ['uv run --project app --with mcp server.py', /from the project/],
  ['uvx --from git+https://hunter2@x.test/t time', /git repository/],
  ['uvx --with a␣@␣https://x.test/a.whl time', /a URL/],
  ['uvx --from . time', /a path/],
  ['uvx --with a;--index-url␣x time', /registry/],
  ['uvx --python /usr/bin/python3 time', /by a path/],
  ['uvx --with-requirements r.txt time', /flag --with-requirements/],
  ['sh -c npx␣files␣hunter2', /through a shell/],
  ['env A=1 uvx time', /through a shell or another program/],
  ['cmd /c npx files & calc', /through a shell/],
  ['cmd /c npx files %USERPROFILE%', /through a shell/],
  ['cmd /c npx files@^1', /through a shell/],
  ['docker run -i node npx -y files', /container/],
])('%s is not lockable', async (line, reason) => {
  const reading = await read(line);
  expect(reading).toEqual({ kind: 'unlockable', reason: expect.stringMatching(reason) });
  expect(JSON.stringify(reading)).not.toContain('hunter2');
});

test('a launch in a container is not lockable', async () => {
  expect(await read('npx files', {}, true)).toMatchObject({
    reason: expect.stringMatching(/container/),
  });
});

test.each([
  'node server.js',
  'node server.js --installer npx',
  'uv run server.py',
  'uvx python server.py',
  'docker run -i acme/files',
])('%s fetches nothing', async (line) => {
  expect(await read(line)).toEqual({ kind: 'none' });
});

const header = (...lines: string[]) =>
  ['/// script', ...lines, '///'].map((it) => `# ${it}\r\n`).join('');
const NEEDS = header('requires-python = ">=3.11"', 'dependencies = [', '  "B>=1",', ']');
const PROJECT = { 'pyproject.toml': '[project]' };

test.each<[string, Record<string, string>, RegExp]>([
  ['uv run --with a s.py', PROJECT, /from the project.*--no-project/],
  ['uv run --with a app/s.py', { 'app/pyproject.toml': '' }, /from the project/],
  ['uv --directory app/src run --with a serve', { 'app/pyproject.toml': '' }, /from the project/],
  ['uv run --no-project --with a s.py', PROJECT, /^pypi:a$/],
  ['uv run --no-project --with a s.py', { 'pyproject.toml': '[tool.uv]' }, /uv settings/],
  ['uv run --with a s.py', { 'uv.toml': '' }, /uv settings/],
  ['uv run --with a s.py', { '.venv/pyvenv.cfg': '' }, /virtual environment/],
  ['uv run --isolated --with a s.py', { '.venv/pyvenv.cfg': '' }, /^pypi:a$/],
  ['uv run --with a s.py', { '.python-version': '# pin\n3.12\n' }, /^pypi:a --python=3.12$/],
  ['uv run --with a s.py', { ...PROJECT, 's.py': NEEDS }, /^pypi:a b>=1 --python=>=3.11$/],
  ['uv run s.py', { 's.py': NEEDS, '.python-version': '3.9' }, /^pypi:b>=1 --python=>=3.11$/],
  ['uv run app/s.py', { 'app/s.py': NEEDS, 'app/.python-version': '3.12' }, /--python=3.12$/],
  ['uv run --with a /s.py', { '.python-version': '3.12' }, /^pypi:a$/],
  ...['<3.12', '==3.11.*', '~=3.11.2', '>=3.9,!=3.12.*', '<=3.11'].map(
    (range): [string, Record<string, string>, RegExp] => [
      'uv run --with a s.py',
      { 's.py': header(`requires-python = "${range}"`), '.python-version': '3.12' },
      /--python=[<=~>]/,
    ],
  ),
  ['uv run https://x.test/s.py', {}, /not a file on this machine/],
  ['pipx run time', { 'pip/pip.conf': '[global]\nindex-url: https://a.test' }, /on one line/],
  [
    'pipx run time',
    { 'pip/pip.conf': '[global]\nextra-index-url = https://a.test\n  https://b.test' },
    /on one line/,
  ],
  ['uv run s.py', { 's.py': NEEDS, 's.py.lock': '' }, /^none$/],
  ['uv run s.py', PROJECT, /^none$/],
  ['uv run --with a s.py', { 's.py': header('[tool.uv.sources]') }, /settings of its own/],
  ['uv run s.py', { 's.py': header('dependencies = 1') }, /not valid/],
  ['pipx run s.py', { 's.py': NEEDS }, /^pypi:b>=1 --python=>=3.11$/],
  ['pipx run time', { 'pip/pip.conf': '[install]\nfind-links = /wheels' }, /find-links/],
])('%s beside %o gives %s', async (line, files, expected) => {
  const { key, reason, kind } = Object(await read(line, {}, false, files));
  expect(key ?? reason ?? kind).toMatch(expected);
});

test("pipx's packages come from pip's index", async () => {
  const files = { 'pip/pip.conf': '[global]\nindex_url = https://file.test' };
  const indexOf = async (line: string, env = {}) =>
    Object(await read(line, env, false, files)).settings.UV_DEFAULT_INDEX;
  const env = { PIP_INDEX_URL: 'https://variable.test' };
  expect(await indexOf('pipx run time')).toBe('https://file.test');
  expect(await indexOf('pipx run time', env)).toBe('https://variable.test');
  expect(await indexOf('pipx run -i https://flag.test time', env)).toBe('https://flag.test');
});

test("pipx also has the system's settings, and takes no file of requirements", async () => {
  const system = scratchFolder();
  mkdirSync(join(system, 'pip'));
  writeFileSync(join(system, 'pip/pip.conf'), '[global]\ntrusted-host = system.test');
  expect(await read('pipx run time', { XDG_CONFIG_DIRS: system })).toMatchObject({
    settings: { UV_INSECURE_HOST: 'system.test' },
  });
  expect(await read('pipx run time', { UV_OVERRIDE: 'o.txt' })).toMatchObject({
    reason: expect.stringContaining('UV_OVERRIDE'),
  });
});
