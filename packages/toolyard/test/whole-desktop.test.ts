import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { loadConfig } from '@toolyard/config';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { CLIENT_NAMES } from '../src/clients/clients.js';
import { daemonProject } from './daemon-project.js';
import { SECRETS, writeDesktop } from './desktop.js';
import { BIN } from './project.js';
import { connect } from './serve-project.js';

/** Every file and folder below this one, with the bytes of the files. */
function contentsOf(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((it) => [join(it.parentPath, it.name), it.isFile()] as const)
    .map(([path, isFile]) => [path, isFile && readFileSync(path, 'latin1')])
    .sort();
}

test('a desktop of eleven clients moves to one shared set of servers, and back', async () => {
  const { folder, user, home, start, starts, records } = daemonProject();
  const run = (...args: string[]) => start(args).ended;
  const { files } = writeDesktop(user, folder);
  const before = contentsOf(user);

  expect(await run('import', '--yes')).toMatchObject({ status: 0 });
  const installed = await run('install', ...CLIENT_NAMES, '--json');
  expect(installed.status).toBe(0);
  expect(installed.json.clients.map(({ client }) => client)).toEqual(CLIENT_NAMES);
  for (const { client, file, taken } of installed.json.clients) {
    expect(taken, client).not.toEqual([]);
    expect((await loadConfig(file)).extensions.at(-1), client).toMatchObject({
      name: 'toolyard',
      cmd: process.execPath,
      args: [BIN, 'serve', '--daemon', '--config', join(home, 'toolyard.yaml')],
    });
    const visible = readFileSync(file, 'utf8') + installed.stdout + installed.stderr;
    for (const secret of Object.values(SECRETS)) expect(visible, client).not.toContain(secret);
  }

  // A desktop app has neither the shell's variables nor its folder.
  const launched = (command: string, args: string[], env: object) => ({
    command,
    args,
    env: { HOME: user, PATH: '', ...env },
    cwd: '/',
    stderr: 'ignore' as const,
  });
  const claude = JSON.parse(readFileSync(files['claude-desktop'], 'utf8')).mcpServers.toolyard;
  const goose = parse(readFileSync(files.goose, 'utf8')).extensions.toolyard;
  const older = new OldClient({ name: 'older', version: '1' });
  onTestFinished(() => older.close());
  const [newer] = await Promise.all([
    connect(new StdioClientTransport(launched(goose.cmd, goose.args, goose.envs))),
    older.connect(new OldStdio(launched(claude.command, claude.args, claude.env))),
  ]);
  const names = await newer.names();
  expect((await older.listTools()).tools.map(({ name }) => name)).toEqual(names);
  expect(names).toEqual(expect.arrayContaining(['db__mirror', 'tracker__mirror']));
  const results = await Promise.all(
    [older, newer.client].map((client) =>
      client.callTool({ name: 'tracker__mirror', arguments: { count: 2 } }),
    ),
  );
  for (const result of results) expect(result.structuredContent).toEqual({ count: 2 });
  expect([starts('db'), starts('search'), starts('tracker'), records()]).toMatchObject(
    Array(4).fill({ length: 1 }),
  );
  await Promise.all([older.close(), newer.client.close()]);

  const uninstalled = await run('uninstall', ...CLIENT_NAMES);
  expect(uninstalled).toMatchObject({ status: 0, stderr: '' });
  expect(uninstalled.stdout.match(/as it was before the install/g)).toHaveLength(11);
  expect(contentsOf(user)).toEqual(before);
  expect(readdirSync(join(home, 'installs'))).toEqual([]);
});

test('a dry run masks secrets, and a file that does not parse holds up no other client', async () => {
  const { folder, user, write, start, server } = daemonProject();
  const { files } = writeDesktop(user, folder);
  writeFileSync(files.cursor, '{');
  const before = contentsOf(user);
  write({ extensions: { a: server('a', { envs: { A: '${env:FROM_SHELL}' } }) } });
  const { status, stdout, stderr } = await start(['install', 'cursor', 'vscode', '--dry-run'], {
    env: { FROM_SHELL: '1' },
  }).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: Cursor: .*not valid JSON/);
  expect(stderr).toContain('toolyard secret set FROM_SHELL');
  expect(stdout).toMatch(/VS Code would start the gateway.*\n {2}Left in place: notes/);
  expect(stdout).toContain('"NOTES_TOKEN":***');
  expect(contentsOf(user)).toEqual(before);
});
