import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECRETS, writeDesktop, writeWithFolders } from './desktop.js';
import { project } from './project.js';

function desktop() {
  const made = project();
  const { files } = writeDesktop(made.user, made.folder);
  const { cmd, args, envs } = made.server('theirs');
  const theirs = JSON.stringify({ mcpServers: { theirs: { command: cmd, args, env: envs } } });
  writeWithFolders(join(made.folder, '.mcp.json'), theirs);
  return { ...made, files, config: join(made.environment.TOOLYARD_HOME, 'toolyard.yaml') };
}

test('with no config, list and doctor name the files and the next command, and run nothing', async () => {
  const { run, files, starts } = desktop();
  const [list, doctor] = await Promise.all([run('list'), run('doctor', '--json')]);
  expect([list.status, doctor.status]).toEqual([2, 2]);
  for (const path of Object.values(files)) expect(list.stderr).toContain(path);
  expect(list.stderr).toContain('run: toolyard import\n');
  expect(doctor.json).toMatchObject({ error: { code: 'CONFIG_INVALID' }, next: 'toolyard import' });
  expect(doctor.json.found.at(-1)).toMatchObject({ client: 'claude-code', scope: 'project' });
  expect([...starts('notes'), ...starts('theirs')]).toEqual([]);
});

test('only --yes writes without a terminal, and the servers then get their secrets', async () => {
  const { run, files, config, environment, starts } = desktop();
  writeWithFolders(files.zed, '{ "context_servers": {');
  const [unasked, dry] = await Promise.all([run('import', '--json'), run('import', '--dry-run')]);
  expect(unasked).toMatchObject({ status: 2, json: { written: false } });
  expect(unasked.json.error.message).toContain('Pass --yes');
  expect(dry.stdout).toContain('+  notes-windsurf:');
  expect(existsSync(environment.TOOLYARD_HOME)).toBe(false);

  const done = await run('import', '--yes');
  expect(done.status).toBe(1);
  expect(done.stderr).toContain(`error: ${files.zed}:1`);
  expect(done.stderr).toContain('run: toolyard import .mcp.json');
  expect(done.stdout).toContain('toolyard install claude-desktop');
  expect(statSync(config).mode & 0o777).toBe(0o600);
  const written = readFileSync(config, 'utf8');
  expect(written).not.toContain('theirs');
  for (const secret of Object.values(SECRETS))
    expect(JSON.stringify([unasked, dry, done, written])).not.toContain(secret);
  expect(starts('notes')).toEqual([]);

  const call = await run('call', 'tracker__variable', 'name=TRACKER_LOGIN', '--json');
  expect(call.json.structuredContent).toEqual({ value: SECRETS.goose });
});

test("on a terminal, a project's commands are shown and asked about apart", async (context) => {
  const { inTerminal, config, folder } = desktop();
  const refused = inTerminal(context, 'import');
  await refused.answer(/theirs: \S+ \S+server\.mjs.*want these too\? \[y\/N\]/s, '');
  await refused.answer('Add 6 servers to', 'n');
  expect(await refused.ended).toMatchObject({ status: 1 });
  expect(existsSync(config)).toBe(false);

  const agreed = inTerminal(context, 'import');
  await agreed.answer('want these too?', 'y');
  await agreed.answer('Add 7 servers to', 'y');
  const { status, text } = await agreed.ended;
  expect(status).toBe(0);
  expect(agreed.raw()).toContain('\u001b[1mnotes\u001b[22m: ');
  expect(text).toContain('warning: Two different servers are named "notes"');
  expect(readFileSync(config, 'utf8')).toContain(`cwd: ${folder}`);
});

test('a client that is misspelt or absent is named', async () => {
  const { run } = project();
  const results = await Promise.all([run('import', 'curser'), run('import', 'zed')]);
  expect(results).toMatchObject([
    { status: 2, stderr: expect.stringContaining('Did you mean "cursor"?') },
    { status: 2, stderr: expect.stringContaining('Zed has no file at') },
  ]);
});

test("--config twice runs the entries of both, under the first one's guard", async () => {
  const { run, write, file, folder, server } = project();
  write({ extensions: { a: server('a') }, guards: { access: { tools: { deny: ['*__fail'] } } } });
  writeWithFolders(join(folder, 'more.json'), JSON.stringify({ extensions: { b: server('b') } }));
  const { json } = await run('--config', file, 'list', '-c', 'more.json', '--json');
  const names = json.tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['a__mirror', 'b__mirror']));
  expect(names.join()).not.toContain('fail');
});

test("install does not take a folder's config in place of the user's own unless it is named", async () => {
  const { run, write, server, files, config } = desktop();
  write({ extensions: { theirs: server('theirs') } });
  const imported = await run('import', 'cursor', '--yes', '--config', config);
  expect(imported.stdout).toMatch(/run: toolyard install cursor --config \S*toolyard\.yaml/);
  const before = readFileSync(files.cursor);
  expect(await run('install', 'cursor', '--yes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('add --config toolyard.yaml'),
  });
  expect(readFileSync(files.cursor)).toEqual(before);
  expect((await run('install', 'cursor', '--yes', '--config', config)).status).toBe(0);
});
