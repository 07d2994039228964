import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemberEditor } from '@toolyard/config/edit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeWithFolders } from '../../test/desktop.js';
import { installing } from '../../test/installing.js';
import { CLIENT_NAMES } from '../clients/clients.js';
import { Backups } from './backups.js';

const COMMENTED = {
  vscode: `{
  "servers": {
    // about a
    "a": {
      "command": "a" // in a
    },
    "b": { "command": "b" } // after b
  }
}
`,
  codex: `model = "m"

# about a
[mcp_servers.a]
command = 'a' # in a

[mcp_servers.b]
command = "b" # after b
`,
  goose: `GOOSE_MODE: auto
extensions:
  # about a
  a:
    type: stdio
    enabled: true
    cmd: a # in a
  b: { type: stdio, cmd: b } # after b
`,
};
const LISTINGS = { vscode: 'servers', codex: 'mcp_servers', goose: 'extensions' };
const NAMES = ['vscode', 'codex', 'goose'] as const;
const entryFor = (name: string, cmd: string) =>
  name === 'goose' ? { type: 'stdio', cmd } : { command: cmd };
const keptFile = (warning: string) => readFileSync(/kept as (.*)\.$/.exec(warning)[1], 'utf8');

test.for(CLIENT_NAMES)('a setting that was added to the file of %s stays', async (name) => {
  const it = installing(name);
  const editor = new MemberEditor(it.path);
  const change = (text: string) => editor.set(text.replaceAll('\r\n', '\n'), ['added'], 1);
  const expected = editor.get(change(it.text()));
  await it.share();
  await it.install();
  it.edit(change);
  expect(await it.uninstall()).toMatchObject({ outcome: 'merged', warnings: [] });
  expect(it.data()).toEqual(expected);
});

test('after an edit elsewhere, every line is back in its place', async () => {
  const it = installing('codex');
  const change = (text: string) => text.replace('gpt-5', 'gpt-6');
  const before = it.text();
  await it.share('notes');
  await it.install();
  it.edit(change);
  await it.uninstall();
  expect(it.text()).toBe(change(before));
});

test.for(NAMES)('entries return to %s with their comments, beside a new one', async (name) => {
  const it = installing(name, COMMENTED[name]);
  const listing = LISTINGS[name];
  const before = it.data()[listing];
  await it.share();
  await it.install();
  expect(it.text()).not.toMatch(/about a|in a|after b/);
  const editor = new MemberEditor(it.path);
  it.edit((text) => editor.set(text, [listing, 'c'], entryFor(name, 'c')));
  it.edit((text) => editor.set(text, [listing, 'toolyard', 'cwd'], '/'));
  expect(await it.uninstall()).toMatchObject({ returned: ['a', 'b'], warnings: [] });
  expect(it.data()[listing]).toEqual({ ...before, c: entryFor(name, 'c') });
  expect(it.text().match(/about a|in a|after b/g)).toEqual(['about a', 'in a', 'after b']);
});

test('a new entry of the same name stays, and the old one is kept in a file', async () => {
  const it = installing('vscode', COMMENTED.vscode);
  await it.share();
  await it.install();
  it.edit((text) => text.replace('"toolyard":', '"a": { "command": "new" }, "toolyard":'));
  const { returned, warnings } = await it.uninstall();
  expect(returned).toEqual(['b']);
  expect(it.data()).toEqual({ servers: { a: { command: 'new' }, b: { command: 'b' } } });
  expect(keptFile(warnings[0])).toBe(COMMENTED.vscode);
});

test("a gateway of the user's own stays after ours was removed by hand", async () => {
  const it = installing('cursor', '{}');
  const args = ['serve', '--daemon', '--config', join(it.folder, 'toolyard.yaml')];
  const mcpServers = { a: { command: 'toolyard', args }, b: { command: 'toolyard', args } };
  it.edit(() => JSON.stringify({ mcpServers }));
  await it.install();
  it.edit(() => JSON.stringify({ mcpServers: { b: mcpServers.b } }));
  await it.uninstall();
  expect(it.data()).toEqual({ mcpServers });
});

test('the gateway is found after opencode has moved its servers', async () => {
  const it = installing('opencode', '{ "mcp": {} }');
  await it.install();
  it.edit((text) => JSON.stringify({ mcp: { servers: JSON.parse(text).mcp } }));
  await it.uninstall();
  expect(it.data()).toEqual({ mcp: { servers: {} } });
});

test('entries that share a YAML anchor are taken together or not at all', async () => {
  const text = 'extensions:\n  a: &a\n    cmd: a\n  b:\n    <<: *a\n    args: [b]\n';
  const it = installing('goose', text);
  await it.share('a');
  await expect(it.install()).rejects.toThrow('share a YAML anchor');
  await it.share('b');
  expect((await it.install()).taken).toEqual(['a', 'b']);
  it.edit((installed) => installed.replace('enabled: true', 'enabled: false'));
  await it.uninstall();
  expect(it.text()).toBe(text);
});

test('a file that was deleted gets its entries back', async () => {
  const it = installing('goose', COMMENTED.goose);
  const { extensions } = it.data();
  await it.share();
  await it.install();
  rmSync(it.path);
  await it.uninstall();
  expect(it.data()).toEqual({ extensions });
});

test('a file that install made stays, without the gateway, once it has settings', async () => {
  const it = installing('gemini', null);
  await it.install();
  it.edit((text) => JSON.stringify({ ...JSON.parse(text), ui: { theme: 'Ayu' } }));
  await it.uninstall();
  expect(it.data()).toEqual({ ui: { theme: 'Ayu' } });
});

test('a file that no longer parses keeps its backup until it is mended', async () => {
  const it = installing('vscode', COMMENTED.vscode);
  await it.share();
  await it.install();
  it.edit((text) => `${text}}`);
  await expect(it.uninstall()).rejects.toThrow('not valid JSON');
  it.edit((text) => text.slice(0, -1));
  await it.uninstall();
  expect(it.text()).toBe(COMMENTED.vscode);
});

test.for([
  ['{ "version": 1, "original": "sk-secret', 'is damaged'],
  ['{ "version": 2 }', 'later Toolyard'],
])('the backup %s is reported and left alone', async ([text, message]) => {
  const it = installing('vscode', COMMENTED.vscode);
  const { backup } = await it.install();
  writeFileSync(backup, text);
  for (const step of [it.install, it.uninstall]) await expect(step()).rejects.toThrow(message);
  expect(readFileSync(backup, 'utf8')).toBe(text);
});

test('a backup of version 1 is restored', async () => {
  const stored = readFileSync(new URL('../../test/stored/install-1.json', import.meta.url), 'utf8');
  const sample = JSON.parse(stored);
  for (const added of ['', '// later\n']) {
    const it = installing('vscode', added + sample.installed);
    const path = new Backups(it.home, 'vscode').pathOf(it.path);
    writeWithFolders(path, stored.replace(`"${sample.file}"`, JSON.stringify(it.path)));
    expect((await it.uninstall()).outcome).toBe(added ? 'merged' : 'restored');
    expect(it.text()).toBe(added + COMMENTED.vscode);
  }
});

test.for(NAMES)('no order of commands, edits and kills loses anything of %s', async (name) => {
  const steps = ['install', 'other', 'uninstall', 'share', 'add', 'kill', 'kill-uninstall'];
  const run = async (order: string[]) => {
    const it = installing(name, COMMENTED[name]);
    const editor = new MemberEditor(it.path);
    const expected = it.data();
    const listing = LISTINGS[name];
    const backup = new Backups(it.home, name).pathOf(it.path);
    await it.share('a');
    for (const [index, step] of order.entries()) {
      if (step === 'install') await it.install();
      if (step === 'uninstall') await it.uninstall();
      if (step === 'share') await it.share();
      if (step === 'other') {
        it.extensions.shift();
        await it.install({ config: join(it.folder, `${index}.yaml`) });
      }
      if (step === 'add') {
        const entry = entryFor(name, `c${index}`);
        expected[listing][`c${index}`] = entry;
        it.edit((text) => editor.set(text, [listing, `c${index}`], entry));
      }
      // What a kill leaves: a backup without its write, or a write whose backup is still there.
      if (step === 'kill') {
        const before = it.text();
        await it.install();
        it.edit(() => before);
      }
      if (step === 'kill-uninstall' && existsSync(backup)) {
        const saved = readFileSync(backup);
        await it.uninstall();
        writeFileSync(backup, saved);
      }
    }
    expect((await it.uninstall()).warnings).toEqual([]);
    expect(it.data()).toEqual(expected);
    if (!order.includes('add')) expect(it.text()).toBe(COMMENTED[name]);
    expect(
      it
        .text()
        .match(/about a|in a|after b/g)
        ?.sort(),
    ).toEqual(['about a', 'after b', 'in a']);
  };
  const orders = fc.array(fc.constantFrom(...steps), { minLength: 3, maxLength: 7 });
  await fc.assert(fc.asyncProperty(orders, run), {
    seed: 1,
    numRuns: 8,
  });
});
