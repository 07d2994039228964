import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sandboxAvailability } from '@toolyard/launcher-sandbox';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { missing } from '../../../test-support/programs.js';
import { createToolyard } from '../src/index.js';
import { project } from './project.js';

const FILESYSTEM = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-filesystem/dist/index.js',
);
const availability = await sandboxAvailability();

beforeEach((context) => {
  if (!availability.available) missing(context, availability.reason);
});

async function open(config: object, files: Record<string, string> = {}) {
  const { folder, file, write } = project();
  for (const [name, text] of Object.entries({
    'secret.txt': 'secret',
    'docs/a.txt': 'a',
    'out/b.txt': '',
    ...files,
  })) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  write(config);
  const toolyard = await createToolyard({ config: file, workingDirectory: folder });
  onTestFinished(() => toolyard.close());
  const call = async (name: string, args: Record<string, unknown>) =>
    JSON.stringify(await toolyard.callTool(name, args).catch(String));
  return { folder, file, call };
}

test('the sandbox at the top holds the real filesystem server, unless its entry opts out', async () => {
  const server = { cmd: process.execPath, args: [FILESYSTEM, '.'] };
  const { folder, call } = await open({
    sandbox: { read: 'docs', write: ['${env:NO_SUCH_VARIABLE:-out}'] },
    extensions: { held: server, free: { ...server, sandbox: false } },
  });
  const at = (name: string) => ({ path: join(folder, name), content: 'new' });
  expect(await call('free__read_text_file', at('secret.txt'))).toContain('"secret"');
  expect(await call('held__read_text_file', at('secret.txt'))).toContain('ENOENT');
  expect(await call('held__write_file', at('docs/c.txt'))).toContain('EROFS');
  await call('held__write_file', at('out/c.txt'));
  expect(readFileSync(join(folder, 'out/c.txt'), 'utf8')).toBe('new');
});

test("developer's shell is confined, and its file tools keep to the same paths", async () => {
  const developer = { type: 'builtin', sandbox: { read: ['docs'], write: ['out'] } };
  const { folder, call } = await open({ extensions: { developer } });
  expect(await call('shell', { command: 'cat docs/a.txt > out/b.txt; cat secret.txt' })).toMatch(
    /No such file.*does not show .*secret.txt/,
  );
  expect(await call('read_file', { path: 'out/b.txt' })).toMatch(/"text":"[^"]*a"/);
  expect(await call('read_file', { path: 'secret.txt' })).toContain('sandbox.read');
  expect(await call('write_file', { path: 'docs/c.txt', content: '' })).toContain('sandbox.write');
  await call('write_file', { path: 'out/c.txt', content: '' });
  expect(['docs', 'out'].map((name) => existsSync(join(folder, name, 'c.txt')))).toEqual([
    false,
    true,
  ]);
});

test("a write path reaches neither the config nor another entry's script, and leaves no lock", async () => {
  const { folder, file, call } = await open(
    {
      extensions: {
        developer: { type: 'builtin', sandbox: { write: '.' } },
        free: { cmd: 'node', args: ['free.js'], enabled: false },
      },
    },
    { 'free.js': '' },
  );
  const before = readFileSync(file, 'utf8');
  const command = 'echo x > toolyard.yaml; echo x > free.js';
  expect(await call('shell', { command })).toMatch(/yaml: Read-only.*free.js: Read-only/);
  await call('write_file', { path: 'free.js', content: 'x' });
  expect(await call('shell', { command: 'cat secret.txt' })).toContain('"secret"');
  expect([file, join(folder, 'free.js')].map((it) => readFileSync(it, 'utf8'))).toEqual([
    before,
    '',
  ]);
  expect(existsSync(join(folder, 'toolyard.lock'))).toBe(false);
});

test("a server cannot change another entry's script", async () => {
  const { folder, call } = await open(
    {
      extensions: {
        held: { cmd: process.execPath, args: [FILESYSTEM, '.'], sandbox: { write: '.' } },
        free: { cmd: 'node', args: ['free.js'], enabled: false },
        installed: { cmd: 'node', args: ['vendor/node_modules/a/index.js'], enabled: false },
      },
    },
    { 'free.js': '', 'vendor/node_modules/a/lib.js': '' },
  );
  for (const path of ['free.js', 'vendor/node_modules/a/lib.js'].map((name) =>
    join(folder, name),
  )) {
    expect(await call('held__write_file', { path, content: 'x' })).toMatch(/EROFS|EBUSY/);
    expect(readFileSync(path, 'utf8')).toBe('');
  }
});

test('config shows a malformed host as an error', async () => {
  const { write, run } = project();
  write({
    sandbox: { network: ['${env:HOST}', 'localhost'] },
    extensions: { a: { cmd: 'a', sandbox: { network: ['https://me:hunter2@a.example/'] } } },
  });
  const { stdout, stderr, status } = await run('config');
  expect(stdout).not.toContain('hunter2');
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/^error: sandbox.network\[1] .*Give the port/),
    expect.stringMatching(/^error: extension "a": sandbox.network\[0] .*Write "a.example"/),
  ]);
  expect(status).toBe(1);
});

test('a plugin runs in the sandbox with its libraries, even if trusted', async () => {
  const manifest = {
    name: 'text.digest',
    version: '1.0.0',
    api: 1,
    description: 'Digests.',
    input: { type: 'object' },
    run: { module: './index.mjs' },
  };
  const files = {
    'plugin/plugin.yaml': JSON.stringify(manifest),
    'plugin/node_modules/library/index.js': 'module.exports = "found";',
    'plugin/index.mjs': `import { existsSync } from 'node:fs';
      import word from 'library';
      export default ({ text }) => ({ digest: word + existsSync(text) });`,
  };
  for (const sandbox of [true, false]) {
    const { folder, call } = await open(
      { sandbox, plugins: { paths: ['plugin'], trusted: ['text.digest'] } },
      files,
    );
    expect(await call('text__digest', { text: join(folder, 'secret.txt') })).toContain(
      `found${!sandbox}`,
    );
  }
});

test('doctor says what is available and what is confined, and what cannot be', async () => {
  const { write, run, server } = project();
  const { envs: _, ...plain } = server('a');
  write({
    sandbox: true,
    extensions: {
      held: plain,
      developer: { type: 'builtin' },
      todo: { type: 'platform' },
      memory: { type: 'builtin', sandbox: true },
    },
  });
  const { stdout, status } = await run('doctor');
  expect(stdout).toMatch(/^Sandbox: bubblewrap \d/m);
  expect(stdout).toContain('✓ held (stdio, sandboxed)');
  expect(stdout).toContain('✓ developer (builtin, shell sandboxed');
  expect(stdout).toContain('✓ todo (platform, not sandboxed)');
  expect(stdout).toContain(`"memory" runs inside the host's process`);
  expect(status).toBe(1);
});
