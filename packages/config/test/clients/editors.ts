import { fileURLToPath } from 'node:url';
import {
  ARGS,
  type Client,
  CWD,
  converted,
  DISABLED,
  ENV,
  FALLS_BACK,
  HEADERS,
  harmless,
  NOT_ENABLED,
  SSE,
  streamable,
  URL,
  underMcpServers,
  warned,
} from './client.js';

const ENV_FILE = fileURLToPath(import.meta.url).replace(/editors.ts$/, 'variables.txt');

const cursor: Client = {
  name: 'Cursor',
  file: '/project/.cursor/mcp.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        converted(
          {
            args: [
              '${env:A}',
              '${userHome}',
              '${workspaceFolder}${/}x',
              '${workspaceFolderBasename}${pathSeparator}',
            ],
          },
          { args: ['${env:A}', '/home/u', '/project/x', 'project/'] },
        ),
        converted({ envFile: ENV_FILE }, { envs: { K: 'v' } }),
        ...harmless({ type: 'stdio' }),
      ],
    ],
    [
      { url: URL },
      [
        FALLS_BACK,
        SSE,
        HEADERS,
        converted(
          { auth: { CLIENT_ID: 'i', CLIENT_SECRET: '${env:S}', scopes: ['r'] } },
          {
            client_id: 'i',
            client_secret_key: 'S',
            scopes: ['r'],
            redirect_uri: 'http://localhost:8787/callback',
          },
        ),
      ],
    ],
  ],
  settings: [],
};

const windsurf: Client = {
  name: 'Windsurf',
  file: '/home/u/.codeium/windsurf/mcp_config.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        DISABLED,
        converted({ disabledTools: ['t'] }, { excluded_tools: ['t'] }),
        converted({ args: ['${env:A}', `\${file:${ENV_FILE}}`] }, { args: ['${env:A}', 'K=v'] }),
        ...harmless({ alwaysAllow: ['t'] }),
      ],
    ],
    [{ serverUrl: URL }, [FALLS_BACK, HEADERS]],
    [{ url: URL }, [FALLS_BACK]],
  ],
  settings: [],
};

const vscode: Client = {
  name: 'VS Code',
  file: '/project/.vscode/mcp.json',
  around: (a) => ({ servers: { a } }),
  entries: [
    [
      { type: 'stdio', command: 'a' },
      [
        ARGS,
        CWD,
        converted({ env: { A: 'v', B: 2, C: null } }, { envs: { A: 'v', B: '2' } }),
        converted({ envFile: ENV_FILE }, { envs: { K: 'v' } }),
        converted({ args: ['${input:key}'] }, { args: ['${env:INPUT_KEY}'] }, 'INPUT_KEY'),
        converted({ args: ['${workspaceFolder}', '${cwd}'] }, { args: ['/project', '/project'] }),
        ...harmless({
          dev: { watch: '*.ts', debug: { type: 'node' } },
          gallery: true,
          version: '1.0.0',
          sandboxEnabled: false,
        }),
        ...warned({
          sandboxEnabled: true,
          sandbox: { network: { allowedDomains: ['example.org'] } },
        }),
      ],
    ],
    [
      { type: 'http', url: URL },
      [
        streamable({}),
        converted({ url: 'https://example.org/sse' }, { sse_fallback: true }),
        SSE,
        HEADERS,
        converted(
          { url: 'unix:///run/a.sock#/mcp/v1' },
          { uri: 'http://localhost/mcp/v1', socket: '/run/a.sock' },
        ),
        converted(
          { url: 'pipe:///pipe/a' },
          { uri: 'http://localhost/', socket: '\\\\.\\pipe\\a' },
        ),
        converted(
          { oauth: { clientId: 'i' } },
          { client_id: 'i', redirect_uri: 'http://127.0.0.1:33418/' },
        ),
        ...warned({ enterpriseManaged: true }, 'oauth'),
      ],
    ],
  ],
  settings: [
    ...warned({ sandbox: { filesystem: { denyRead: ['~/.ssh'] } }, 'chat.mcp.access': 'none' }),
    ...harmless({
      inputs: [{ type: 'promptString', id: 'key', password: true }],
      telemetry: { telemetryLevel: 'off' },
      search: { exclude: {} },
    }),
  ],
};

const cline: Client = {
  name: 'Cline',
  file: '/home/u/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        DISABLED,
        converted({ timeout: 1800 }, { timeout: 1800 }),
        ...harmless({
          type: 'stdio',
          transportType: 'stdio',
          autoApprove: ['t'],
          remoteConfigured: true,
        }),
      ],
    ],
    [
      { url: URL },
      [
        FALLS_BACK,
        SSE,
        HEADERS,
        streamable({ type: 'streamableHttp' }),
        streamable({ transportType: 'http' }),
        converted({ transportType: 'sse' }, { type: 'legacy_sse' }, 'deprecated'),
      ],
    ],
    [{ transport: { type: 'streamableHttp', url: URL } }, [streamable({})]],
  ],
  settings: [],
};

const roo: Client = {
  name: 'Roo Code',
  file: '/project/.roo/mcp.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        DISABLED,
        converted({ timeout: 3600 }, { timeout: 3600 }),
        converted({ disabledTools: ['t'] }, { excluded_tools: ['t'] }),
        converted({ args: ['${env:A}', '${workspaceFolder}'] }, { args: ['${env:A}', '/project'] }),
        ...harmless({ type: 'stdio', alwaysAllow: ['t'] }),
        ...warned({ watchPaths: ['a.js'] }),
      ],
    ],
    [{ type: 'streamable-http', url: URL }, [streamable({}), SSE, HEADERS]],
  ],
  settings: [],
};

const continueDev: Client = {
  name: 'Continue',
  file: '/project/.continue/mcpServers/a.yaml',
  around: (a) => ({
    name: 'Mine',
    version: '1.0.0',
    schema: 'v1',
    mcpServers: [{ name: 'a', ...a }],
  }),
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        converted({ connectionTimeout: 240_000 }, { startup_timeout: 240 }),
        converted(
          { env: { A: '${{ secrets.A }}', B: 'x${{secrets.org/block/B}}' } },
          { envs: { A: '${env:A}', B: 'x${env:B}' } },
        ),
        converted({ command: 'a --key ${{ secrets.A }}' }, { args: ['--key', '${env:A}'] }),
        converted({ args: ['${{ inputs.dir }}'] }, { args: ['${env:INPUT_DIR}'] }, 'INPUT_DIR'),
        converted({ args: ['${{ continue.x }}'] }, { args: ['${{ continue.x }}'] }, 'continue.x'),
        ...harmless({ type: 'stdio', serverName: 's', faviconUrl: URL, sourceFile: 'a.yaml' }),
      ],
    ],
    [
      { url: URL },
      [
        FALLS_BACK,
        streamable({ type: 'streamable-http' }),
        SSE,
        converted(
          { apiKey: '${{ secrets.K }}' },
          { headers: { Authorization: 'Bearer ${env:K}' } },
        ),
        converted(
          { requestOptions: { headers: { K: '${{ secrets.K }}' } } },
          { headers: { K: '${env:K}' } },
        ),
        ...harmless({ requestOptions: { verifySsl: true } }),
        ...warned(
          {
            timeout: 9,
            verifySsl: false,
            caBundlePath: 'ca.pem',
            proxy: URL,
            noProxy: ['h'],
            extraBodyProperties: { k: 1 },
            clientCertificate: { cert: 'c', key: 'k' },
          },
          'requestOptions',
        ),
      ],
    ],
  ],
  settings: [
    ...warned({ requestOptions: { proxy: URL } }),
    ...warned(
      { modelContextProtocolServers: [{ transport: { type: 'stdio', command: 'b' } }] },
      'experimental',
    ),
    ...harmless({
      models: [{ name: 'm' }],
      context: [{ provider: 'diff' }],
      rules: ['r'],
      docs: [],
    }),
  ],
};

const zed: Client = {
  name: 'Zed',
  file: '/home/u/.config/zed/settings.json',
  around: (a) => ({ context_servers: { a } }),
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        NOT_ENABLED,
        converted({ timeout: 1800 }, { timeout: 1800 }),
        converted(
          { command: { path: 'b', args: ['x'], env: { K: 'v' } } },
          { cmd: 'b', args: ['x'], envs: { K: 'v' } },
        ),
        ...harmless({ source: 'custom', settings: {}, remote: false }),
        ...warned({ remote: true }),
      ],
    ],
    [
      { url: URL },
      [
        streamable({}),
        HEADERS,
        converted(
          { oauth: { client_id: 'i', client_secret: 's' } },
          { client_id: 'i', envs: { OAUTH_CLIENT_SECRET: 's' } },
        ),
      ],
    ],
  ],
  settings: [
    converted({ context_server_timeout: 90 }, { timeout: 90 }),
    ...warned({ profiles: { p: {} }, tool_permissions: { default: 'deny' } }, 'agent'),
    ...harmless({
      telemetry: { diagnostics: false, metrics: false },
      search: { regex: true },
      theme: 'One Dark',
    }),
  ],
};

/** The clients that are editors, or run in one. */
export const EDITORS = [cursor, windsurf, vscode, cline, roo, continueDev, zed];
