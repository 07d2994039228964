import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLIENTS } from '../src/clients/clients.js';

const SERVER = fileURLToPath(new URL('./server.mjs', import.meta.url));

/** None of these may ever be printed, or written to a config. */
export const SECRETS = {
  notes: 'ntn_4f9Kq2Lm8Zx7Vb3Rt6Yw1Pc5',
  work: 'ghp_W0rk7Tz3Qa9Xs5Ed1Cv8Fr2Bn6',
  goose: 'correct horse $taple',
  header: 'sk-h3Ad9Er7Vu1Lq5Mz8Xc2',
  password: 'pg9Xw2Lk7Qm4',
};

export function writeWithFolders(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * Fills a home folder with the files of all eleven clients. Every enabled server is test/server.mjs,
 * told apart by its first argument, and records its starts in `NAME.starts` in `folder`.
 *
 * | Server   | In                                                                        |
 * | -------- | ------------------------------------------------------------------------- |
 * | notes    | every client but Windsurf, under several names, with a token             |
 * | notes    | Windsurf: the same name and command with another token                    |
 * | db       | Claude Desktop and Codex, with a password in a URL among its arguments    |
 * | search   | Gemini CLI and Cline, which hides one of its tools                        |
 * | tracker  | Goose, with a secret in secrets.yaml                                      |
 * | docs     | Cline and opencode: remote, disabled, with a key in a header              |
 * | files    | Cursor, with `${workspaceFolder}`, which cannot be imported               |
 *
 * Goose also has two builtins, Zed a server of one of its extensions, and Claude Code a project's.
 */
export function writeDesktop(home: string, folder = home) {
  const desktop = { platform: process.platform, environment: {}, home, folder };
  const node = process.execPath;
  const server = (name: string, env = {}, ...args: string[]) => ({
    command: node,
    args: [SERVER, name, ...args],
    env: { STARTS: join(folder, `${name}.starts`), ...env },
  });
  const notes = server('notes', { NOTES_TOKEN: SECRETS.notes });
  const db = server('db', {}, `postgresql://app:${SECRETS.password}@localhost/app`);
  const search = server('search');
  const tracker = server('tracker');
  const docs = {
    url: 'http://127.0.0.1:9/mcp',
    headers: { Authorization: `Bearer ${SECRETS.header}` },
  };
  const q = (value: unknown) => JSON.stringify(value);
  const json = (value: unknown, indent: string | number = 2) => JSON.stringify(value, null, indent);

  const texts = {
    'claude-desktop': json({
      globalShortcut: 'Ctrl+Space',
      mcpServers: { notes, db },
      preferences: { menuBarEnabled: false },
    }),
    'claude-code': json({
      numStartups: 41,
      userID: '9d1c0e6b',
      mcpServers: { notes: { type: 'stdio', ...notes } },
      projects: {
        [join(home, 'shop')]: { allowedTools: [], mcpServers: { shop: server('shop') } },
      },
      hasCompletedOnboarding: true,
    }),
    cursor: `${json({
      mcpServers: { 'My Notes': notes, files: server('files', {}, '${workspaceFolder}') },
    })}\n`,
    vscode: `{
\t// Servers for every workspace
\t"servers": {
\t\t"notes": ${q({ type: 'stdio', ...notes })}, // the team's
\t},
\t"inputs": []
}
`,
    windsurf: json({ mcpServers: { notes: server('notes', { NOTES_TOKEN: SECRETS.work }) } }, 4),
    cline: json({
      mcpServers: {
        'github.com/example/notes': { ...notes, disabled: false, autoApprove: [], timeout: 60 },
        search: { ...search, disabledTools: ['fail'] },
        docs: { type: 'streamableHttp', ...docs, disabled: true },
      },
    }).replaceAll('\n', '\r\n'),
    codex: `# My Codex settings
model = "gpt-5"
approval_policy = "on-request"

[mcp_servers.notes]
command = ${q(node)}
args = ${q(notes.args)}
startup_timeout_sec = 20 # slow on Mondays

[mcp_servers.notes.env]
STARTS = ${q(notes.env.STARTS)}
NOTES_TOKEN = '${SECRETS.notes}'

# The local database
[mcp_servers.postgres]
command = ${q(node)}
args = ${q(db.args)}
env = { STARTS = ${q(db.env.STARTS)} }

[projects.${q(join(home, 'shop'))}]
trust_level = "trusted"
`,
    gemini: json({
      security: { auth: { selectedType: 'oauth-personal' } },
      ui: { theme: 'Dracula' },
      mcpServers: { notes: { ...notes, timeout: 30_000, trust: true }, search },
    }),
    goose: `GOOSE_PROVIDER: anthropic
# Switched with "goose configure"
extensions:
  developer:
    bundled: true
    display_name: Developer
    enabled: true
    name: developer
    timeout: 300
    type: builtin
  computercontroller:
    bundled: true
    enabled: false
    name: computercontroller
    type: builtin
  notes:
    args: ${q(notes.args)}
    cmd: ${q(node)}
    enabled: true
    env_keys:
    - NOTES_TOKEN
    envs:
      STARTS: ${q(notes.env.STARTS)}
    name: notes
    timeout: 300
    type: stdio
  tracker:
    args: ${q(tracker.args)}
    cmd: ${q(node)}
    description: Issues
    enabled: true
    env_keys: [TRACKER_LOGIN]
    envs: ${q(tracker.env)}
    name: tracker
    type: stdio
GOOSE_MODEL: claude-sonnet-4-5
`,
    zed: `// Zed settings
{
  "theme": { "mode": "system", "dark": "One Dark" },
  "context_servers": {
    /* Installed from the extensions page */
    "mcp-server-context7": { "source": "extension", "settings": {} },
    "notes": ${q({ source: 'custom', ...notes })}
  },
  "vim_mode": true,
}
`,
    opencode: `${json({
      $schema: 'https://opencode.ai/config.json',
      model: 'anthropic/claude-sonnet-4-5',
      mcp: {
        notes: { type: 'local', command: [node, ...notes.args], environment: notes.env },
        docs: { type: 'remote', ...docs, enabled: false },
      },
    })}\n`,
  };

  const files = Object.fromEntries(CLIENTS.map((it) => [it.name, it.userFiles(desktop)[0]]));
  for (const [name, text] of Object.entries(texts)) writeWithFolders(files[name], text);
  writeWithFolders(
    join(dirname(files.goose), 'secrets.yaml'),
    `ANTHROPIC_API_KEY: sk-ant-n0tF0rAnyServer1\nNOTES_TOKEN: ${SECRETS.notes}\nTRACKER_LOGIN: ${SECRETS.goose}\n`,
  );
  return { desktop, files, texts };
}
