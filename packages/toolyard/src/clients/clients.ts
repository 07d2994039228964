import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

/** All that decides where a client keeps its files. */
export interface Desktop {
  platform: NodeJS.Platform;
  environment: Readonly<Record<string, string | undefined>>;
  home: string;
  /** The project's folder. */
  folder: string;
}

/** A program that runs MCP servers for its user. */
export interface Client {
  /** As it is typed on the command line. */
  name: ClientName;
  title: string;
  /** Where the user's own file may be. The first that exists counts, and a new one goes to the first. */
  userFiles(desktop: Desktop): string[];
  /** The files that may come with a project, and so from anybody. A `*` is any folder. */
  projectFiles(desktop: Desktop): string[];
}

/** Each path is given in parts, or is `false` where it does not apply. */
type Paths = (string[] | false)[];

interface Roots {
  home: string;
  platform: NodeJS.Platform;
  /** Where applications keep settings on this system. */
  settings: string;
  /** `$XDG_CONFIG_HOME`, which some clients use on every system. */
  xdg: string;
  /** A variable's value, unless it is empty. */
  variable(name: string): string | undefined;
}

const CLINE_FILE = ['settings', 'cline_mcp_settings.json'];
const STORE_CLAUDE = ['Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming', 'Claude'];

const TABLE = {
  'claude-desktop': {
    title: 'Claude Desktop',
    user: ({ settings, platform, home, variable }) => [
      [settings, 'Claude', 'claude_desktop_config.json'],
      platform === 'win32' && [
        variable('LOCALAPPDATA') ?? win32.join(home, 'AppData', 'Local'),
        ...STORE_CLAUDE,
        'claude_desktop_config.json',
      ],
    ],
    project: [],
  },
  'claude-code': {
    title: 'Claude Code',
    user: ({ home, variable }) => [[variable('CLAUDE_CONFIG_DIR') ?? home, '.claude.json']],
    project: ['.mcp.json'],
  },
  cursor: {
    title: 'Cursor',
    user: ({ home }) => [[home, '.cursor', 'mcp.json']],
    project: ['.cursor/mcp.json'],
  },
  vscode: {
    title: 'VS Code',
    user: ({ settings }) => [[settings, 'Code', 'User', 'mcp.json']],
    project: ['.vscode/mcp.json'],
  },
  windsurf: {
    title: 'Windsurf',
    user: ({ home }) => [[home, '.codeium', 'windsurf', 'mcp_config.json']],
    project: [],
  },
  cline: {
    title: 'Cline',
    user: ({ settings, home }) => [
      [settings, 'Code', 'User', 'globalStorage', 'saoudrizwan.claude-dev', ...CLINE_FILE],
      [home, '.cline', 'data', ...CLINE_FILE],
    ],
    project: [],
  },
  codex: {
    title: 'Codex',
    user: ({ home, variable }) => [[variable('CODEX_HOME') ?? `${home}/.codex`, 'config.toml']],
    project: ['.codex/config.toml'],
  },
  gemini: {
    title: 'Gemini CLI',
    user: ({ home, variable }) => [
      [variable('GEMINI_CLI_HOME') ?? home, '.gemini', 'settings.json'],
    ],
    project: ['.gemini/settings.json'],
  },
  goose: {
    title: 'Goose',
    user: ({ platform, settings, xdg, variable }) => {
      const root = variable('GOOSE_PATH_ROOT');
      if (root) return [[root, 'config', 'config.yaml']];
      return [
        platform === 'win32' && [settings, 'Block', 'goose', 'config', 'config.yaml'],
        [xdg, 'goose', 'config.yaml'],
      ];
    },
    project: ['.agents/plugins/*/.mcp.json'],
  },
  zed: {
    title: 'Zed',
    user: ({ platform, settings, home }) => [
      platform === 'darwin' && [home, '.config', 'zed', 'settings.json'],
      [settings, platform === 'darwin' || platform === 'win32' ? 'Zed' : 'zed', 'settings.json'],
    ],
    project: ['.zed/settings.json'],
  },
  opencode: {
    title: 'opencode',
    user: ({ xdg }) => [
      [xdg, 'opencode', 'opencode.json'],
      [xdg, 'opencode', 'opencode.jsonc'],
    ],
    project: ['opencode.json', 'opencode.jsonc'],
  },
} satisfies Record<string, { title: string; user(roots: Roots): Paths; project: string[] }>;

export type ClientName = keyof typeof TABLE;

export const CLIENT_NAMES = Object.keys(TABLE) as ClientName[];

export const CLIENTS: readonly Client[] = CLIENT_NAMES.map((name) => ({
  name,
  title: TABLE[name].title,
  userFiles: (desktop) => {
    const paths: Paths = TABLE[name].user(rootsOf(desktop));
    return paths.flatMap((parts) =>
      parts ? pathsOf(desktop).resolve(desktop.folder, ...parts) : [],
    );
  },
  projectFiles: (desktop) =>
    TABLE[name].project.map((path) => pathsOf(desktop).join(desktop.folder, path)),
}));

export function clientNamed(name: string): Client | undefined {
  return CLIENTS.find((client) => client.name === name);
}

/** The desktop of the user who runs this process. */
export function thisDesktop(): Desktop {
  const { platform, env } = process;
  return { platform, environment: env, home: homedir(), folder: process.cwd() };
}

function pathsOf({ platform }: Desktop) {
  return platform === 'win32' ? win32 : posix;
}

function rootsOf(desktop: Desktop): Roots {
  const { platform, environment, home } = desktop;
  const { join, isAbsolute } = pathsOf(desktop);
  const variable = (name: string) => environment[name] || undefined;
  // The XDG specification has a relative path ignored.
  const chosen = variable('XDG_CONFIG_HOME');
  const xdg = chosen && isAbsolute(chosen) ? chosen : join(home, '.config');
  const settings =
    platform === 'win32'
      ? (variable('APPDATA') ?? join(home, 'AppData', 'Roaming'))
      : platform === 'darwin'
        ? join(home, 'Library', 'Application Support')
        : xdg;
  return { home, platform, settings, xdg, variable };
}
