import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { childEnvironment } from './base-environment.js';
import { findCommand, isWindowsProgram } from './find-command.js';
import { parseUsage } from './process-table.js';

const NODE = 'C:\\Program Files\\nodejs';

function find(cmd: string, folders: string[], files: string[]) {
  const host = { ProgramFiles: 'C:\\Program Files' };
  return findCommand(cmd, { folders, cwd: 'C:\\work', host, platform: 'win32' }, (file) =>
    files.includes(file),
  );
}

test('the base has what Windows programs need, and names ignore case', () => {
  const host = {
    Path: 'C:\\bin',
    PATHEXT: '.EXE',
    ComSpec: 'cmd.exe',
    SystemRoot: 'C:\\W',
    TEMP: 'a',
    TOKEN: 't',
  };
  expect(childEnvironment({ Temp: 'b' }, host, 'win32')).toEqual({
    PATH: 'C:\\bin',
    PATHEXT: '.EXE',
    ComSpec: 'cmd.exe',
    SystemRoot: 'C:\\W',
    Temp: 'b',
  });
});

test.for(['npx', 'npx.cmd', `${NODE}\\npx`])('%s is the .cmd file, on PATH or not', (cmd) => {
  const files = [`${NODE}\\npx`, `${NODE}\\npx.cmd`, 'C:\\work\\npx.cmd'];
  expect(find(cmd, [NODE], files)).toEqual({ file: `${NODE}\\npx.cmd`, path: NODE });
  expect(find(cmd, ['C:\\W'], files).path).toContain(`C:\\W;${NODE}`);
});

test('a Store alias is a program although it cannot be followed, unless it only opens the Store', () => {
  const apps = join(scratchFolder(), 'Microsoft', 'WindowsApps');
  mkdirSync(apps, { recursive: true });
  const link = (file: string, target: string) => {
    symlinkSync(`C:\\Program Files\\WindowsApps\\${target}`, file);
    return isWindowsProgram(file);
  };
  expect(link(join(apps, 'python.exe'), 'Python.3.13\\python3.13.exe')).toBe(true);
  expect(link(join(apps, 'python3.exe'), 'Setup\\AppInstallerPythonRedirector.exe')).toBe(false);
  expect(link(join(apps, '..', 'broken.exe'), 'gone.exe')).toBe(false);
  expect(isWindowsProgram(join(apps, 'absent.exe'))).toBe(false);
});

test('Store aliases are looked for also when their folder is not on PATH', () => {
  const alias = 'C:\\Local\\Microsoft\\WindowsApps\\python.exe';
  const search = { folders: [], cwd: 'C:\\work', host: { LOCALAPPDATA: 'C:\\Local' } };
  const found = findCommand('python', { ...search, platform: 'win32' }, (file) => file === alias);
  expect(found.file).toBe(alias);
});

test('a missing command says how to get it', () => {
  expect(() => find('uvx.exe', [NODE], [])).toThrow(/"uvx.exe" was not found.*Install uv/);
});

test('arguments with spaces and quotes are escaped for the shell of a .cmd file', () => {
  const script = join(scratchFolder(), 'npx.cmd');
  writeFileSync(script, '');
  // cross-spawn reads the platform as it loads, so this takes a process of its own.
  const program = `
    Object.defineProperty(process, 'platform', { value: 'win32' });
    const { args } = require('cross-spawn')._parse(process.argv[1], ['a b', 'say "hi" & exit']);
    console.log(args.at(-1));`;
  const line = execFileSync(process.execPath, ['-e', program, script], {
    cwd: import.meta.dirname,
  });
  expect(String(line)).toContain('npx.cmd" "a b" "say ""hi"" & exit"');
});

test('memory is read from tasklist in any locale, and from ps by group', () => {
  const tasks =
    '"node.exe","412","Console","1","51.200 K"\r\n"a, b.exe","7","Services","0","8 K"\r\n';
  expect([...parseUsage(tasks, 'win32')]).toEqual([
    [412, 51200],
    [7, 8],
  ]);
  expect([...parseUsage('  40  100\n  40   50\n', 'darwin')]).toEqual([[40, 150]]);
});
