import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { literal } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { EntryFile } from './entry-file.js';

const OWN =
  '# Café\nextensions:\n  db: # ours\n    command: run   # aligned\n  web: {url: "https://a.example"}\n';
const OFF = OWN.replace('aligned\n', 'aligned\n    enabled: false\n');
const NEW = { name: 'new', type: 'stdio', cmd: 'go', args: ['-x'], envs: { MODE: 'fast' } };
const JSON_DB = '{\n  // ours\n  "mcpServers": {\n    "db": { "command": "run" }\n  }\n}\n';
const GOOSE =
  'GOOSE_MODEL: m\nextensions:\n  db:\n    enabled: true\n    name: db\n    type: stdio\n    cmd: run\n';

function fileWith(content: string | Uint8Array, name = 'toolyard.yaml'): string {
  const path = join(scratchFolder(), name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function edit(path: string, change: (file: EntryFile) => void): Promise<string> {
  const file = await EntryFile.open(path, { create: true });
  change(file);
  await file.write();
  return readFileSync(path, 'utf8');
}

const disable = (file: EntryFile) => file.setEnabled('db', false);

describe('the file', () => {
  test.each<[string, (text: string) => Buffer]>([
    ['UTF-8', (text) => Buffer.from(text)],
    ['a mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['mixed line endings', (text) => Buffer.from(text.replace('ours\n', 'ours\r\n'))],
    ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252', (text) => Buffer.from(`# \x80\n${text}`, 'latin1')],
    ['no final line break', (text) => Buffer.from(text.trimEnd())],
  ])('keeps %s', async (_, encode) => {
    const path = fileWith(encode(OWN));
    await edit(path, disable);
    expect(readFileSync(path)).toEqual(encode(OFF));
  });

  test('keeps its mode and a link to it, and leaves nothing beside it', async () => {
    const path = fileWith(OWN);
    chmodSync(path, 0o640);
    symlinkSync(path, `${path}.link`);
    await edit(`${path}.link`, disable);
    expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual([OFF, 0o640]);
    expect(lstatSync(`${path}.link`).isSymbolicLink()).toBe(true);
    expect(readdirSync(dirname(path))).toHaveLength(2);
  });

  test.each(['toolyard.yaml', 'toolyard.json', 'toolyard.toml'])(
    'is private as a new %s',
    async (name) => {
      const path = join(scratchFolder(), 'deep', name);
      await edit(path, (file) => file.add(NEW));
      expect(statSync(path).mode & 0o777).toBe(0o600);
      expect((await EntryFile.open(path)).config).toMatchObject({
        extensions: [NEW],
        problems: [],
      });
    },
  );

  test('is created where a link leads, if that has nothing yet', async () => {
    const [link, target] = ['toolyard.yaml', 'dotfiles.yaml'].map((name) =>
      join(scratchFolder(), name),
    );
    symlinkSync(target, link);
    await edit(link, (file) => file.add(NEW));
    expect([lstatSync(link).isSymbolicLink(), existsSync(target)]).toEqual([true, true]);
  });

  test('takes only one of two edits that began together', async () => {
    const path = fileWith(OWN);
    const files = [await EntryFile.open(path), await EntryFile.open(path)];
    let sideEffects = 0;
    const outcomes = await Promise.allSettled(
      files.map((file, index) => {
        file.add({ ...NEW, name: `new${index}` });
        return file.write(async () => void sideEffects++);
      }),
    );
    expect(outcomes.flatMap((it) => (it.status === 'rejected' ? it.reason.code : []))).toEqual([
      'UNAVAILABLE',
    ]);
    expect([sideEffects, (await EntryFile.open(path)).names.length]).toEqual([1, 3]);
  });

  test.each(['extensions:\n  db: [\n', '{"extensions": {"db": }', `\`\`\`yaml\n${OWN}\`\`\`\n`])(
    'is left alone as %j',
    async (text) => {
      await expect(edit(fileWith(text), disable)).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
    },
  );

  test('has its secrets masked in a diff, also those of entries that cannot run', async () => {
    const text =
      'extensions:\n  db:\n    cmd: run\n    envs: {PASSWORD: "a \\"b"}\n  bad:\n    args:\n      - --token\n      - hunter2\n    env:\n      API_KEY: two words\n';
    const file = await EntryFile.open(fileWith(text));
    for (const name of ['db', 'bad']) file.remove(name);
    expect(file.diff()).toContain('-    cmd: run');
    expect(file.diff()).not.toMatch(/"b|hunter2|words/);
  });
});

describe("Toolyard's own config", () => {
  test('finds an entry whatever its case, and switches it with the key that it has', async () => {
    const path = fileWith(
      'extensions:\n  x:\n    name: My DB\n    cmd: run\n    disabled: true # for now\n',
    );
    expect(await edit(path, (file) => file.setEnabled('mydb', true))).toContain(
      'disabled: false # for now\n',
    );
  });

  test('switches and removes an entry that cannot run', async () => {
    const path = fileWith('extensions:\n  db: # why\n    args: [a]\n');
    expect(await edit(path, disable)).toContain('enabled: false');
    expect(await edit(path, (file) => file.setEnabled('db', true))).toContain('enabled: true');
    expect(await edit(path, (file) => file.remove('db'))).toMatch(/^(?!.*db).*# why/s);
  });

  test('replaces an entry where it stands', async () => {
    const text = await edit(fileWith(OWN), (file) => file.add({ ...NEW, name: 'db' }));
    expect(text).toMatch(/ours.*cmd: go.*web:/s);
    expect(text).not.toContain('run');
  });

  test.each([
    '# Mine\n',
    'extensions:\n',
    'extensions: []\n',
    'guards: {env: false}\n',
    '{"extensions":{}}',
  ])('adds to %j', async (text) => {
    const path = fileWith(text);
    expect(await edit(path, (file) => file.add(NEW))).toContain(text.slice(0, 6));
    expect((await EntryFile.open(path)).config.extensions).toMatchObject([NEW]);
  });

  test.each([disable, (file) => file.remove('db')])(
    'leaves an entry that shares an anchor as it ran: %#',
    async (change) => {
      const path = fileWith('extensions:\n  db: &base\n    cmd: run\n  other:\n    <<: *base\n');
      const other = async () => (await EntryFile.open(path)).config.extensions.at(-1);
      const before = await other();
      await Promise.allSettled([edit(path, change)]);
      expect(await other()).toEqual(before);
    },
  );
});

describe("another client's config", () => {
  test.each([
    ['cline_mcp_settings.json', JSON_DB, '"disabled": true', '"command": "go"'],
    ['servers.json', JSON_DB, '"disabled": true', '"command": "go"'],
    [
      '.codex/config.toml',
      '# ours\n[mcp_servers.db]\ncommand = "run"\n',
      'enabled = false',
      '[mcp_servers.new]',
    ],
    ['goose/config.yaml', GOOSE, 'enabled: false', 'name: new'],
    [
      'opencode.json',
      '{"mcp": {"db": {"type": "local", "command": ["run"]}}}',
      '"enabled": false',
      '["go","-x"]',
    ],
  ])('%s is edited in its own spelling', async (name, text, off, added) => {
    const path = fileWith(text, name);
    expect(await edit(path, (file) => file.add(NEW))).toContain(added);
    expect(await edit(path, (file) => file.remove('new'))).toBe(text);
    expect(await edit(path, disable)).toContain(off);
  });

  test("VS Code's settings get their first server under mcp", async () => {
    const text = await edit(fileWith('{"a": 1}', '.vscode/settings.json'), (file) => file.add(NEW));
    expect(JSON.parse(text)).toMatchObject({ a: 1, mcp: { servers: { new: { command: 'go' } } } });
  });

  test("Claude Code's entry for this project is the one that goes", async () => {
    const servers = (command: string) => ({ mcpServers: { db: { command } } });
    const data = {
      ...servers('user'),
      projects: { [process.cwd()]: servers('here'), '/x': servers('there') },
    };
    const text = await edit(fileWith(JSON.stringify(data), '.claude.json'), (file) =>
      file.remove('db'),
    );
    expect(text.match(/user|\bt?here/g)).toEqual(['user', 'there']);
  });

  const adding = (more: object) => (file: EntryFile) => file.add({ ...NEW, ...more });
  test.each([
    ['claude_desktop_config.json', JSON_DB, disable],
    [
      'claude_desktop_config.json',
      JSON_DB,
      (file) => file.add({ name: 'web', type: 'streamable_http', uri: 'https://a.example' }),
    ],
    ['claude_desktop_config.json', JSON_DB, adding({ args: ['${env:A}'] })],
    ['.cursor/mcp.json', JSON_DB, adding({ args: [literal('${env:MINE}')] })],
    ['opencode.json', '{"mcp": {}}', adding({ args: ['{env:MINE}'] })],
    ['.continue/config.yaml', 'mcpServers:\n  - name: db\n    command: run\n', disable],
  ])('%s refuses what it cannot say, and names the way out: %#', async (name, text, change) => {
    await expect(edit(fileWith(text, name), change)).rejects.toThrow('toolyard import');
  });
});
