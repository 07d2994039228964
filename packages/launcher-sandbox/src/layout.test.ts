import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { exposureMarks } from '@toolyard/sdk/node';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { machine, needSandbox, writeTree } from '../test/harness.js';

beforeEach(needSandbox);

describe('paths', () => {
  test('by default there is the system, and a private home and temporary folder', async () => {
    const { home, succeeding } = machine({ '.ssh/key': 'k', 'project/a.txt': 'a' });
    const elsewhere = scratchFolder();
    writeTree(elsewhere, { 'b.txt': 'b' });
    const allowed = ['ls /usr/bin', 'id -un', 'echo > ~/new', 'rm "$(mktemp)"'];
    const refused = ['cat ~/.ssh/key', 'cat a.txt', 'echo > b.txt', `cat ${elsewhere}/b.txt`];
    expect(await succeeding([...allowed, ...refused])).toEqual(allowed);
    expect(existsSync(join(home, 'new'))).toBe(false);
    expect(await succeeding(refused, false)).toEqual(refused);
  });

  test("only its own folders are mounted writable, and the system's settings are few", async () => {
    const { home, sh } = machine();
    const { output } = await sh('cat /proc/self/mountinfo');
    const mounts = output.split('\n').map((line) => line.split(' ').slice(4, 6));
    const places = (access: string) =>
      mounts.flatMap(([path = '', options]) => (options?.startsWith(access) ? path : []));
    // Only root could change the kernel's settings in /proc.
    const isOwn = process.geteuid?.() === 0 ? /^\/dev\b/ : /^\/(?:dev|proc)\b/;
    expect(places('rw').filter((path) => !isOwn.test(path))).toEqual(['/tmp', home]);
    expect(places('ro')).toEqual(expect.arrayContaining(['/', '/usr']));
    expect(places('ro').filter((path) => /^\/(?:etc|run|var|sys)$/.test(path))).toEqual([]);
  });

  test('may be relative, from ~, links, files, and nested in either order', async () => {
    const { project, succeeding } = machine({
      'notes/a': '',
      'notes/drafts/b': '',
      'notes/drafts/deep/kept/c': '',
      'one file': '',
      other: '',
      'real/d': '',
      'project/link': '-> ../real',
    });
    const sandbox = {
      read: ['~/notes', '../notes/drafts/deep/kept/', '~/one file'],
      write: ['~/notes/drafts', `${project}/link`],
    };
    const allowed = [
      'cat ~/notes/a',
      'cat ~/one\\ file',
      'echo > ~/notes/drafts/b',
      'echo > link/d',
    ];
    const refused = [
      'cat ~/other',
      'echo > ~/notes/a',
      'echo > ~/one\\ file',
      'echo > ~/notes/drafts/deep/kept/c',
      'mv ~/notes/drafts/deep ~/notes/drafts/moved',
    ];
    expect(await succeeding([...allowed, ...refused], sandbox)).toEqual(allowed);
    expect(await succeeding(refused, false)).toEqual(refused);
  });

  test('the root can be read without the processes or the home of Toolyard', async () => {
    const { home, succeeding } = machine({ a: '', '.toolyard/secrets.json': '' });
    const root = statSync('/', { bigint: true });
    const acts = [
      `test $(stat -c %d:%i /) = ${root.dev}:${root.ino}`,
      'cat ~/a',
      'cat ~/.toolyard/secrets.json',
      `test -e /proc/${process.pid}`,
    ];
    expect(await succeeding(acts, { read: ['/', home] })).toEqual(acts.slice(0, 2));
  });

  test.for([
    [{ read: ['nope'] }, /"nope" in "sandbox.read" was not found at .*project\/nope.*Create it/],
    [{ write: ['~/*.md'] }, /patterns are not expanded/],
    [{ read: [`/proc/self`] }, /a \/proc and a \/dev of its own/],
    [{ read: ['~/.toolyard/state'] }, /is in Toolyard's home/],
    [{ write: ['toolyard.yaml'] }, /is Toolyard's config or lock/],
    [{ write: ['out'], read: ['out/planted'] }, /the link .*planted, which the server can change/],
  ] as const)('refuses %j', async ([sandbox, message]) => {
    const { sh } = machine({
      '.toolyard/state/a': '',
      '.ssh/key': '',
      'project/toolyard.yaml': '',
      'project/out/planted': '-> ../../.ssh',
    });
    await expect(sh('true', sandbox)).rejects.toThrow(message);
  });

  test('a socket is there only if it is named itself', async () => {
    const { project, succeeding } = machine();
    const server = createServer().listen(join(project, 's.sock'));
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const acts = ['test -S s.sock'];
    expect(await succeeding(acts, { write: ['.'] })).toEqual([]);
    expect(await succeeding(acts, { read: ['.', 's.sock'] })).toEqual(acts);
  });
});

describe("Toolyard's own files", () => {
  const files = { '.toolyard/secrets.json': 's', 'project/toolyard.yaml': 'y', 'project/a.js': '' };

  test('stay out of reach inside a write path', async () => {
    const protectedPaths = async (folder: string) => [join(folder, 'a.js'), join(folder, 'gone')];
    const { succeeding } = machine({ ...files, 'project/toolyard.lock': '{}' }, { protectedPaths });
    const allowed = ['echo > new', 'mv new newer', 'cat toolyard.yaml'];
    const refused = [
      'cat ~/.toolyard/secrets.json',
      'echo > ~/.toolyard/toolyard.yaml',
      'echo x > toolyard.yaml',
      'echo x > toolyard.lock',
      'echo > a.js',
      'mv newer toolyard.yaml',
      'ln toolyard.yaml twin',
      'rm toolyard.lock',
      'mv ~/.toolyard ~/old',
      'mv ~/project ~/moved',
    ];
    expect(await succeeding([...allowed, ...refused], { write: ['~'] })).toEqual(allowed);
    expect(await succeeding(refused, false)).toEqual(refused);
  });

  test('a config that is a link in a write path is refused', async () => {
    const { sh } = machine({ 'real.yaml': '', 'project/toolyard.yaml': '-> ../real.yaml' });
    await expect(sh('true', { write: ['.'] })).rejects.toThrow(/would let the server replace/);
  });

  test.for(['toolyard.yaml', 'toolyard.yml'])(
    'the process is ended when a new %s appears',
    async (name) => {
      const { project, start } = machine(files);
      const { child, printed } = await start(
        { args: ['-c', 'echo up; read line'] },
        { write: ['.'] },
      );
      await printed('up');
      writeFileSync(join(project, 'draft'), '');
      renameSync(join(project, 'draft'), join(project, name));
      expect(await child.exited).toMatchObject({
        signal: 'SIGKILL',
        advice: expect.stringContaining(`${name} was made or replaced`),
      });
    },
  );

  test('with no lock, nothing is left behind, and one that the server makes is marked', async () => {
    const { home, project, sh } = machine(files);
    await sh('true', { write: ['.'] });
    expect(readdirSync(project).sort()).toEqual(['a.js', 'toolyard.yaml']);
    expect(readdirSync(join(home, '.toolyard/exposed'))).toEqual([]);
    await sh('ln -s later toolyard.lock', { write: ['.'] });
    expect(exposureMarks(join(project, 'toolyard.lock'))).toHaveLength(1);
  });

  test('code that a spec names is shown, alone and read-only, inside the home', async () => {
    const { home, run } = machine({ ...files, '.toolyard/installs/x/a': 'code' });
    const script = 'cd ~/.toolyard; cat installs/x/a; ls; touch installs/x/b 2>/dev/null';
    const spec = { args: ['-c', script], codePaths: [join(home, '.toolyard/installs/x')] };
    for (const sandbox of [{}, { write: ['~'] }])
      expect(await run(spec, sandbox)).toMatchObject({ code: 1, output: 'codeinstalls' });
  });
});

describe('its own code', () => {
  const SEES = `console.log(process.argv.slice(2).filter((path) => require('fs').existsSync(path)).join())`;
  const node = (...args: string[]) => ({ cmd: process.execPath, args });

  test.for(['server.js', '../server.js', '../Documents/server.js'])(
    '%s comes with what it imports, but not its folder or its arguments',
    async (script) => {
      const { project, run } = machine({ 'package.json': '{}' });
      const beside = (name: string) => join(script, '..', name);
      const others = [...['diary.txt', 'keys.js', '.hidden/a.js'].map(beside), '../private/b.js'];
      writeTree(project, {
        ...Object.fromEntries(others.map((path) => [path, ''])),
        [script]: `require('./helper'); ${SEES} // './diary.txt' './.hidden/a.js' './linked.js'`,
        [beside('helper.js')]: "require('./lib/deep.js')",
        [beside('lib/deep.js')]: '',
        [beside('linked.js')]: `-> ${project}/../private/b.js`,
      });
      const spec = node(script, script, ...others);
      expect((await run(spec)).output).toBe(script);
      expect((await run(spec, false)).output).toBe([script, ...others].join());
    },
  );

  test('a Python script comes with what it imports', async (context) => {
    const { run } = machine({
      'project/server.py': 'import os, a as b\nfrom pack import c\nprint(*sorted(os.listdir()))',
      'project/a.py': 'import loose.e',
      'project/loose/e.py': '',
      'project/pack/__init__.py': '',
      'project/pack/c.py': 'import d',
      'project/d.py': '',
      'project/local_settings.py': '',
    });
    const { output } = await run({ cmd: needProgram(context, 'python3'), args: ['server.py'] });
    expect(output).toBe('a.py d.py loose pack server.py');
  });

  test("a script has its package, and pnpm's links to others", async () => {
    const store = 'repo/node_modules/.pnpm';
    const { run } = machine({
      'repo/secret.txt': '',
      '.ssh/key': '',
      'repo/server/package.json': '{}',
      'repo/server/data/a.txt': '',
      'repo/server/dist/main.js': `require('a'); require('@my/shared'); ${SEES}`,
      'repo/server/node_modules/a': '-> ../../node_modules/.pnpm/a@1/node_modules/a',
      'repo/server/node_modules/@my/shared': '-> ../../../shared',
      'repo/server/node_modules/planted': '-> ../../../.ssh',
      'repo/shared/package.json': '{}',
      'repo/shared/index.js': '',
      [`${store}/a@1/node_modules/a/index.js`]: "require('b')",
      [`${store}/a@1/node_modules/b`]: '-> ../../b@1/node_modules/b',
      [`${store}/b@1/node_modules/b/index.js`]: '',
    });
    const paths = ['../repo/server/data/a.txt', '../repo/secret.txt', '../.ssh/key'];
    expect((await run(node('../repo/server/dist/main.js', ...paths))).output).toBe(paths[0]);
  });

  test('of a workspace, a package has only the others that it depends on', async () => {
    const { run } = machine({
      'repo/server/package.json': '{ "dependencies": { "used": "*" } }',
      'repo/server/main.js': SEES,
      'repo/node_modules/used': '-> ../used',
      'repo/node_modules/other': '-> ../other',
      'repo/used/package.json': '{}',
      'repo/other/package.json': '{}',
    });
    const spec = node('../repo/server/main.js', '../repo/used', '../repo/other');
    expect((await run(spec)).output).toBe('../repo/used');
  });

  test('a package that is the working folder shows only its code', async () => {
    const { run } = machine({
      'project/package.json': '{ "main": "dist/main.js" }',
      'project/.env': '',
      'project/dist/lib/a.js': '',
      'project/node_modules/a/index.js': '',
      'project/dist/main.js': `require('a'); require('./lib/a'); ${SEES}`,
    });
    expect((await run(node('.', '.env', 'package.json'))).output).toBe('package.json');
  });

  test('a runtime in the home comes with its libraries, through a shim or a first line', async () => {
    const { home, run } = machine({
      '.nvm/v1/bin/tool': '-> ../lib/node_modules/tool/cli',
      '.nvm/v1/lib/node_modules/tool/cli': '#!/usr/bin/env -S node -e\n',
      '.nvm/v1/bin/node': '#!/bin/sh\ncat ~/.nvm/v1/lib/data; ls -A ~',
      '.nvm/v1/lib/data': 'nvm ',
      '.pyenv/shims/python': '#!/bin/sh\nexec ~/.pyenv/versions/3/bin/python',
      '.pyenv/versions/3/bin/python': '#!/bin/sh\nls -A ~',
      '.local/bin/node': '#!/bin/sh\nls ~/.local',
      '.local/share/keyrings/a': '',
      '.local/lib/node_modules/a': '',
    });
    const env = { PATH: `${home}/.nvm/v1/bin:${home}/.pyenv/shims:/usr/bin:/bin` };
    expect((await run({ cmd: 'tool', env })).output).toBe('nvm .nvm\nproject');
    expect((await run({ cmd: 'python', env })).output).toBe('.pyenv\nproject');
    expect((await run({ cmd: '~/.local/bin/node' })).output).toBe('bin\nlib');
  });

  test('a venv comes with its packages and its editable project', async (context) => {
    const python = needProgram(context, 'python3');
    const { project, run } = machine({
      'project/pyproject.toml': '',
      'project/src/mine.py': '',
      'project/.env': '',
      '.ssh/key': '',
    });
    await run({ cmd: python, args: ['-m', 'venv', '--without-pip', '.venv'] }, false);
    const where = ['-c', 'import site; print(site.getsitepackages()[0])'];
    const { output: packages } = await run({ cmd: '.venv/bin/python', args: where }, false);
    writeTree(packages, { 'dep.py': '', 'mine.pth': `${project}/src\n${project}/../.ssh\n` });
    writeTree(project, {
      '.venv/bin/server': `#!${project}/.venv/bin/python\nimport dep, mine, os\nprint(sorted(os.listdir('.')), os.listdir('..'))`,
    });
    expect((await run({ cmd: '.venv/bin/server' })).output).toBe("['.venv', 'src'] ['project']");
  });

  test("a tool call's command does not choose what is shown", async () => {
    const { run } = machine({ 'project/a.sh': 'echo ran' });
    expect((await run({ args: ['a.sh'] })).output).toBe('ran');
    expect((await run({ args: ['a.sh'], fromCall: true })).code).not.toBe(0);
  });
});
