import { expect, test } from 'vitest';
import type { NpmPackage, NpmTree } from '../file/format.js';
import { npmCommand } from './npm-command.js';
import { foldersForThisSystem } from './npm-folders.js';
import { scriptedFolders } from './npm-install.js';
import { pypiCommand } from './pypi-command.js';

function treeOf(packages: Record<string, Partial<NpmPackage>>): NpmTree {
  const entries = Object.entries(packages).map(([name, entry]) => [
    `node_modules/${name}`,
    { version: '1.0.0', ...entry },
  ]);
  return { ecosystem: 'npm', requested: ['a'], packages: Object.fromEntries(entries) };
}

const tree = treeOf({
  a: { bin: { a: 'dist/a.js' } },
  'a/node_modules/b': { bin: { nested: 'b.js' } },
});

test.for([
  ['win32', 'a', '#!/usr/bin/env node\r', ['C:\\node.exe', 'C:\\i\\node_modules\\a\\dist\\a.js']],
  ['win32', 'a', '#!/usr/bin/env -S node --flag', ['C:\\i\\node_modules\\.bin\\a.cmd']],
  ['win32', 'a', 'MZ', ['C:\\i\\node_modules\\.bin\\a.cmd']],
  ['win32', 'nested', '', ['nested']],
  ['linux', 'a', '#!/usr/bin/env node', ['/node', '/i/node_modules/.bin/a']],
  ['linux', 'a', '#!/usr/bin/env bun', ['/i/node_modules/.bin/a']],
  ['linux', 'a', '\x7fELF', ['/i/node_modules/.bin/a']],
  ['linux', 'constructor', '', ['constructor']],
] as const)('on %s, the program %s that begins with %j', ([platform, program, line, command]) => {
  const [code, executable, cwd, path] =
    platform === 'win32'
      ? ['C:\\i', 'C:\\node.exe', 'D:\\', 'C:\\bin']
      : ['/i', '/node', '/', '/bin'];
  const node = { executable, cwd, path, version: '22.0.0', abi: '127' };
  const place = { tree, code, node, platform, firstLine: () => line };
  const { cmd, args, env } = npmCommand(program, ['a b'], place);
  expect([cmd, ...args]).toEqual([...command, 'a b']);
  expect(env.PATH).toBe(
    platform === 'win32'
      ? 'C:\\i\\node_modules\\.bin;D:\\node_modules\\.bin;C:\\bin'
      : '/i/node_modules/.bin:/node_modules/.bin:/bin',
  );
});

test.for([
  ['python', 'C:\\v\\Scripts\\python.exe'],
  ['python.exe', 'C:\\v\\Scripts\\python.exe'],
  ['old', 'C:\\v\\Scripts\\old.cmd'],
  ['git', 'git'],
] as const)('on Windows, a venv runs %s as %s', ([program, cmd]) => {
  const exists = (file: string) => /\\(python\.exe|old\.cmd)$/.test(file);
  expect(
    pypiCommand(program, [], { venv: 'C:\\v', path: 'C:\\bin', platform: 'win32', exists }),
  ).toMatchObject({ cmd, env: { PATH: 'C:\\v\\Scripts;C:\\bin' } });
});

test('an optional package is expected unless it, or what it needs, is for another system or Node', async () => {
  const optional = {
    here: { os: [process.platform], cpu: ['!none'], engines: { node: '>=18', npm: '>=3' } },
    elsewhere: { os: [`!${process.platform}`] },
    'other-libc': { libc: ['none'] },
    newer: { engines: { node: '>=30' } },
    indirect: { dependencies: { elsewhere: '1' } },
  };
  const optionalDependencies = Object.fromEntries(Object.keys(optional).map((it) => [it, '1']));
  const all = treeOf({ a: { optionalDependencies }, ...optional });
  expect(await foldersForThisSystem(all, { node: '22.0.0', npm: '11.0.0' })).toEqual([
    'node_modules/a',
    'node_modules/here',
  ]);
});

test('an alias or a bundled folder cannot take the name of an allowed package', () => {
  const hasInstallScript = true;
  const all = treeOf({
    good: { name: 'evil', hasInstallScript },
    renamed: { name: 'good', hasInstallScript },
    'a/node_modules/good': { inBundle: true, hasInstallScript },
  });
  expect(scriptedFolders(all, ['good']).allowed).toEqual(['node_modules/renamed']);
});
