import type { Dialect } from './dialect.js';

export const NATIVE: Dialect = {
  title: 'Toolyard',
  listing: 'extensions',
  path: /\/toolyard(?:\.[^/]+)?\.(?:ya?ml|jsonc?|toml)$/i,
  variables: 'native',
  timeoutUnit: 's',
};

/** A file with `mcpServers`, or a bare map of servers, that shows no sign of its client. */
export const UNKNOWN: Dialect = {
  title: 'its own client',
  listing: 'mcpServers',
  variables: 'likely',
  timeoutUnit: 'unclear',
  allowsSse: true,
};

/** Every client that is known. Where the signs of two are in one file, the earlier one counts. */
export const CLIENTS = {
  goose: {
    title: 'Goose',
    listing: 'extensions',
    path: /\/goose\/(?:config\/)?config\.ya?ml$/i,
    settings: ['GOOSE_PROVIDER', 'GOOSE_MODEL', 'GOOSE_MODE', 'title', 'parameters'],
    variables: 'native',
    timeoutUnit: 's',
  },
  'claude-desktop': {
    ...UNKNOWN,
    title: 'Claude Desktop',
    path: /claude_desktop_config\.json$/i,
    settings: ['globalShortcut', 'preferences'],
    variables: 'none',
  },
  gemini: {
    ...UNKNOWN,
    title: 'Gemini CLI',
    path: /\/\.gemini\/[^/]+$|\/gemini-?cli\/[^/]+\.json$|\/gemini-extension\.json$/i,
    settings: ['selectedAuthType', 'contextFileName', 'general', 'security', 'ui'],
    fields: ['httpUrl', 'includeTools', 'excludeTools', 'trust', 'authProviderType'],
    variables: 'all',
    timeoutUnit: 'ms',
    redirect: 'http://localhost:7777/oauth/callback',
    ownKeys: ['model', 'telemetry'],
  },
  librechat: {
    ...UNKNOWN,
    title: 'LibreChat',
    path: /\/librechat[^/]*\.ya?ml$/i,
    settings: ['mcpSettings', 'endpoints', 'modelSpecs', 'fileStrategy'],
    fields: [
      'customUserVars',
      'initTimeout',
      'chatMenu',
      'serverInstructions',
      'requiresOAuth',
      'apiKey.source',
    ],
    timeoutUnit: 'ms',
  },
  continue: {
    ...UNKNOWN,
    title: 'Continue',
    path: /\/\.continue\/(?:[^/]+\/)?[^/]+$/,
    settings: ['schema'],
    fields: ['requestOptions', 'connectionTimeout', 'uses', 'faviconUrl'],
    ownKeys: ['models'],
  },
  'claude-code': {
    ...UNKNOWN,
    title: 'Claude Code',
    path: /\/(?:\.claude|\.mcp|managed-mcp)\.json$|\/\.claude(?:-plugin)?\/[^/]+\.json$/,
    settings: ['numStartups', 'projects', 'hasCompletedOnboarding', 'disabledMcpjsonServers'],
    fields: ['headersHelper', 'alwaysLoad', 'oauth.callbackPort'],
    timeoutUnit: 'ms',
    redirect: 'http://localhost/callback',
  },
  cline: {
    ...UNKNOWN,
    title: 'Cline',
    path: /\/cline_mcp_settings\.json$|\/\.cline\/[^/]+\.json$/i,
    fields: ['autoApprove', 'transportType'],
    typeName: 'streamableHttp',
    timeoutUnit: 's',
  },
  roo: {
    ...UNKNOWN,
    title: 'Roo Code',
    path: /\/\.roo\/[^/]+\.json$|\/mcp_settings\.json$/i,
    fields: ['alwaysAllow', 'watchPaths'],
    timeoutUnit: 's',
  },
  cursor: {
    ...UNKNOWN,
    title: 'Cursor',
    path: /\/\.cursor\/[^/]+\.json$/,
    fields: ['auth.CLIENT_ID'],
    redirect: 'http://localhost:8787/callback',
  },
  windsurf: {
    ...UNKNOWN,
    title: 'Windsurf',
    path: /\/\.codeium\/(?:[^/]+\/)?mcp_config\.json$/,
    fields: ['serverUrl'],
  },
  vscode: {
    ...UNKNOWN,
    title: 'VS Code',
    listing: 'servers',
    path: /\/(?:\.vscode|Code[^/]*\/User)\/(?:mcp|settings)\.json$/,
    redirect: 'http://127.0.0.1:33418/',
    ownKeys: ['search', 'telemetry'],
  },
  codex: {
    title: 'Codex',
    listing: 'mcp_servers',
    path: /\/\.codex\/[^/]+\.toml$/,
    variables: 'none',
    timeoutUnit: 's',
    redirect: 'http://127.0.0.1/callback',
    ownKeys: ['model', 'plugins'],
  },
  zed: {
    title: 'Zed',
    listing: 'context_servers',
    path: /\/\.?zed\/settings\.json$/i,
    variables: 'none',
    timeoutUnit: 's',
    ownKeys: ['search', 'telemetry'],
  },
  opencode: {
    title: 'opencode',
    listing: 'mcp',
    path: /\/opencode\.jsonc?$/,
    variables: 'none',
    bareBraces: true,
    timeoutUnit: 'ms',
    allowsSse: true,
    redirect: 'http://127.0.0.1:19876/mcp/oauth/callback',
    ownKeys: ['model', 'plugins'],
  },
} satisfies Record<string, Dialect>;

/** Whether a dialect is this client's, however it was recognised. */
export function isClient(dialect: Dialect, client: keyof typeof CLIENTS): boolean {
  return dialect.title === CLIENTS[client].title;
}
