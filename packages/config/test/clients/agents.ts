import { expect } from 'vitest';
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

const goose: Client = {
  name: 'Goose',
  file: '/home/u/.config/goose/config.yaml',
  around: (a) => ({ extensions: { a } }),
  entries: [
    [
      { type: 'stdio', cmd: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        NOT_ENABLED,
        converted({ name: 'Shop' }, { name: 'Shop' }),
        converted({ description: 'd' }, { description: 'd' }),
        converted({ envs: { K: 'v' }, env_keys: ['S'] }, { envs: { K: 'v' }, env_keys: ['S'] }),
        converted({ timeout: 1800 }, { timeout: 1800 }),
        converted({ available_tools: ['t'] }, { available_tools: ['t'] }),
        ...harmless({ bundled: false }),
      ],
    ],
    [
      { type: 'streamable_http', uri: URL },
      [
        streamable({}),
        HEADERS,
        converted({ socket: '@s' }, { socket: '@s' }),
        converted(
          { client_id: 'i', client_secret_key: 'S', scopes: ['r'] },
          { client_id: 'i', client_secret_key: 'S', scopes: ['r'], redirect_uri: undefined },
        ),
      ],
    ],
    [{ type: 'builtin' }, [converted({ display_name: 'A' }, { display_name: 'A' })]],
    [{ type: 'platform' }, [converted({ display_name: 'A' }, { display_name: 'A' })]],
    [
      { type: 'inline_python', code: 'pass' },
      [converted({ dependencies: ['d'] }, { code: 'pass', dependencies: ['d'] })],
    ],
    [
      { type: 'frontend' },
      [
        converted(
          { tools: [{ name: 't' }], instructions: 'i' },
          { tools: [{ name: 't' }], instructions: 'i' },
        ),
      ],
    ],
  ],
  settings: [
    converted({ GOOSE_DEFAULT_EXTENSION_TIMEOUT: 40 }, { timeout: 40 }),
    ...warned({ GOOSE_ALLOWLIST: 'https://example.org/list.yaml' }),
    ...harmless({
      GOOSE_PROVIDER: 'p',
      GOOSE_TELEMETRY_ENABLED: false,
      plugins: { '/home/u/.agents/plugins/p': { enabled: true } },
      slash_commands: [{ command: 'c', recipe_path: 'r.yaml' }],
    }),
  ],
};

const claudeDesktop: Client = {
  name: 'Claude Desktop',
  file: '/home/u/.config/Claude/claude_desktop_config.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [ARGS, ENV, converted({ env: { K: '${K}' } }, { envs: { K: '${K}' } }, '${K}')],
    ],
  ],
  settings: harmless({
    globalShortcut: 'F1',
    isUsingBuiltInNodeForMcp: false,
    preferences: { menuBarEnabled: false },
  }),
};

const claudeCode: Client = {
  name: 'Claude Code',
  file: '/home/u/.claude.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        converted({ timeout: 600_000 }, { timeout: 600 }),
        converted({ args: ['${A}', '${B:-b}'] }, { args: ['${env:A}', '${env:B:-b}'] }),
        converted(
          { args: ['${CLAUDE_PROJECT_DIR}/x'] },
          { args: ['${env:CLAUDE_PROJECT_DIR:-/project}/x'] },
        ),
        converted(
          { args: ['${user_config.key}'] },
          { args: ['${user_config.key}'] },
          'user_config.key',
        ),
        ...harmless({ type: 'stdio', alwaysLoad: true }),
      ],
    ],
    [
      { type: 'http', url: URL },
      [
        streamable({}),
        streamable({ type: 'streamable-http' }),
        SSE,
        HEADERS,
        converted({ type: 'ws' }, { type: 'ws' }, '"ws"'),
        converted(
          { oauth: { clientId: 'i', callbackPort: 8080, scopes: 'r w' } },
          { client_id: 'i', redirect_uri: 'http://localhost:8080/callback', scopes: ['r', 'w'] },
        ),
        converted({ oauth: { clientId: 'i' } }, { client_id: 'i', redirect_uri: undefined }),
        ...warned({ headersHelper: '/bin/token' }),
        ...warned({ authServerMetadataUrl: URL, xaa: true }, 'oauth'),
      ],
    ],
  ],
  settings: [
    converted({ disabledMcpServers: ['a'] }, { enabled: false }),
    converted({ disabledMcpjsonServers: ['a'] }, { enabled: false }),
    converted({ projects: { '/project': { disabledMcpServers: ['a'] } } }, { enabled: false }),
    converted({ deniedMcpServers: [{ serverName: 'a' }] }, { enabled: false }),
    converted({ allowedMcpServers: [{ serverName: 'b' }] }, { enabled: false }),
    ...warned({
      allowedMcpServers: [{ serverCommand: ['b'] }],
      deniedMcpServers: [{ serverUrl: URL }],
      allowManagedMcpServersOnly: true,
    }),
    ...warned({ deny: ['mcp__a__t'], ask: ['mcp__a__t'] }, 'permissions'),
    ...harmless({
      model: 'opus',
      enableAllProjectMcpServers: true,
      enabledMcpjsonServers: ['a'],
      permissions: { allow: ['mcp__a'] },
      statusLine: { type: 'command', command: 'line' },
    }),
  ],
};

const gemini: Client = {
  name: 'Gemini CLI',
  file: '/home/u/.gemini/settings.json',
  around: underMcpServers,
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        converted({ timeout: 1800 }, { timeout: 1.8 }),
        converted({ description: 'd' }, { description: 'd' }),
        converted(
          { includeTools: ['t'], excludeTools: ['u'] },
          { available_tools: ['t'], excluded_tools: ['u'] },
        ),
        converted({ env: { A: '$a', B: '${B}' } }, { envs: { A: '${env:a}', B: '${env:B}' } }),
        converted({ env: { A: '%TOKEN%' } }, { envs: { A: '%TOKEN%' } }, '%TOKEN%'),
        converted({ args: ['${workspacePath}${/}x'] }, { args: ['/project/x'] }),
        ...harmless({ trust: true, extension: { name: 'e' } }),
        ...warned({ tcp: 'localhost:1' }),
      ],
    ],
    [{ url: URL }, [FALLS_BACK, streamable({ type: 'http' }), SSE]],
    [
      { httpUrl: URL },
      [
        streamable({}),
        HEADERS,
        converted(
          { oauth: { enabled: true, clientId: 'i', clientSecret: '$S', scopes: ['r'] } },
          {
            client_id: 'i',
            client_secret_key: 'S',
            scopes: ['r'],
            redirect_uri: 'http://localhost:7777/oauth/callback',
          },
        ),
        converted(
          { oauth: { redirectUri: 'http://localhost:9/back' } },
          { redirect_uri: 'http://localhost:9/back' },
        ),
        converted(
          { oauth: { issuer: 'https://id.example' } },
          { oauth_issuer: 'https://id.example' },
        ),
        ...harmless({ authProviderType: 'dynamic_discovery' }),
        ...warned({
          authProviderType: 'google_credentials',
          targetAudience: 't',
          targetServiceAccount: 's',
        }),
        ...warned(
          {
            authorizationUrl: URL,
            tokenUrl: URL,
            registrationUrl: URL,
            tokenParamName: 't',
            audiences: ['x'],
          },
          'oauth',
        ),
      ],
    ],
  ],
  settings: [
    converted({ mcp: { allowed: ['b'] } }, { enabled: false }),
    converted({ mcp: { excluded: ['a'] } }, { enabled: false }),
    converted({ allowMCPServers: ['b'] }, { enabled: false }),
    converted({ excludeMCPServers: ['a'] }, { enabled: false }),
    ...warned({ excludeTools: ['t'], policyPaths: ['p'], mcpServerCommand: 'serve' }),
    ...warned({ serverCommand: 'serve' }, 'mcp'),
    ...warned({ exclude: ['t'] }, 'tools'),
    { fields: { admin: { mcp: { enabled: false } } }, warns: ['"admin.mcp.enabled"'] },
    ...harmless({ telemetry: { enabled: true, target: 'local', traces: true } }),
    ...harmless({
      telemetry: { traces: true },
      model: { name: 'm' },
      extensions: { disabled: ['e'] },
    }),
  ],
};

const codex: Client = {
  name: 'Codex',
  file: '/home/u/.codex/config.toml',
  around: (a) => ({ mcp_servers: { a } }),
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        ENV,
        CWD,
        NOT_ENABLED,
        converted(
          { env_vars: ['K', { name: 'L', source: 'local' }] },
          { envs: { K: '${env:K:-}', L: '${env:L:-}' } },
        ),
        converted(
          { env_vars: [{ name: 'L', source: 'remote' }] },
          { envs: { L: '${env:L:-}' } },
          '"env_vars"',
        ),
        converted(
          { startup_timeout_sec: 20, tool_timeout_sec: 1800 },
          { startup_timeout: 20, timeout: 1800 },
        ),
        converted({ startup_timeout_ms: 2500 }, { startup_timeout: 2.5 }),
        converted(
          { enabled_tools: ['t'], disabled_tools: ['u'] },
          { available_tools: ['t'], excluded_tools: ['u'] },
        ),
        ...harmless({
          name: 'Title',
          required: true,
          environment_id: 'local',
          startup_readiness: 'catalog',
          supports_parallel_tool_calls: true,
          tool_input_schema_max_bytes: 9000,
        }),
        ...warned({
          environment_id: 'cloud',
          experimental_environment: 'remote',
          default_tools_approval_mode: 'prompt',
          omit_tools_from: ['direct'],
          tools: { t: { approval_mode: 'prompt' } },
        }),
      ],
    ],
    [
      { url: URL },
      [
        streamable({}),
        converted({ http_headers: { K: 'v' } }, { headers: { K: 'v' } }),
        converted(
          { env_http_headers: { K: 'V' } },
          { headers: { K: '${env:V}' }, env_keys: ['V'] },
        ),
        converted({ bearer_token: 't' }, { headers: { Authorization: 'Bearer t' } }),
        converted({ bearer_token_env_var: 'T' }, { headers: { Authorization: 'Bearer ${env:T}' } }),
        converted({ scopes: ['r'], oauth_resource: URL }, { scopes: ['r'], oauth_resource: URL }),
        converted(
          { oauth: { client_id: 'i', client_secret: 's' } },
          {
            client_id: 'i',
            client_secret_key: 'OAUTH_CLIENT_SECRET',
            envs: { OAUTH_CLIENT_SECRET: 's' },
          },
        ),
        converted(
          { oauth: { callback_port: 8080 } },
          { redirect_uri: 'http://127.0.0.1:8080/callback' },
        ),
        converted(
          { oauth: { callback_url: 'http://localhost:9/b' } },
          { redirect_uri: 'http://localhost:9/b' },
        ),
        converted(
          { oauth: { client_id: 'i', callback_port: 8080 } },
          { redirect_uri: expect.stringMatching(/^http:\/\/127.0.0.1:8080\/callback\/[\w-]{12}$/) },
          '"callback_port"',
        ),
        ...harmless({ auth: 'oauth' }),
        ...warned({ auth: 'chatgpt', http_headers_helper: 'token' }),
        ...warned({ authorization_server_issuer: URL }, 'oauth'),
      ],
    ],
  ],
  settings: harmless({
    model: 'm',
    plugins: { 'p@market': { enabled: true } },
    projects: { '/project': { trust_level: 'trusted' } },
    mcp_oauth_credentials_store: 'file',
  }),
};

const OPENCODE_LOCAL = { type: 'local', command: ['a'] };
const OPENCODE_REMOTE = { type: 'remote', url: URL };
const OPENCODE_ENV = converted({ environment: { K: '{env:V}' } }, { envs: { K: '${env:V}' } });

const opencode: Client = {
  name: 'opencode 1',
  file: '/project/opencode.json',
  around: (a) => ({ mcp: { a } }),
  entries: [
    [
      OPENCODE_LOCAL,
      [
        CWD,
        NOT_ENABLED,
        OPENCODE_ENV,
        converted({ command: ['a', 'b c'] }, { cmd: 'a', args: ['b c'] }),
        converted({ timeout: 5000 }, { timeout: 5 }),
      ],
    ],
    [
      OPENCODE_REMOTE,
      [
        FALLS_BACK,
        HEADERS,
        converted(
          { oauth: { clientId: 'i', clientSecret: '{env:S}', scope: 'r w' } },
          {
            client_id: 'i',
            client_secret_key: 'S',
            scopes: ['r', 'w'],
            redirect_uri: 'http://127.0.0.1:19876/mcp/oauth/callback',
          },
        ),
        converted(
          { oauth: { callbackPort: 8080 } },
          { redirect_uri: 'http://127.0.0.1:8080/mcp/oauth/callback' },
        ),
        converted(
          { oauth: { redirectUri: 'http://localhost:9/b' } },
          { redirect_uri: 'http://localhost:9/b' },
        ),
        ...harmless({ oauth: false }),
      ],
    ],
  ],
  settings: [
    converted({ tools: { 'a*': false } }, { enabled: false }),
    converted({ tools: { a_t: false } }, { excluded_tools: ['t'] }),
    converted({ experimental: { mcp_timeout: 9000 } }, { timeout: 9 }),
    ...warned({ permission: { a_t: 'deny' }, tools: { '*_t': false } }),
    { fields: { agent: { plan: { tools: { a_t: false } } } }, warns: ['"agent.*.tools"'] },
    ...harmless({
      model: 'p/m',
      plugin: ['p'],
      server: { port: 1 },
      command: { c: { template: 't' } },
    }),
  ],
};

const opencode2: Client = {
  name: 'opencode 2',
  file: '/project/servers.jsonc',
  around: (a) => ({ mcp: { servers: { a } } }),
  entries: [
    [
      OPENCODE_LOCAL,
      [
        CWD,
        DISABLED,
        OPENCODE_ENV,
        converted(
          { timeout: { startup: 45_000, catalog: 5000, execution: 600_000 } },
          { startup_timeout: 50, timeout: 600 },
        ),
        ...harmless({ codemode: false, protocol: 'auto' }),
      ],
    ],
    [
      OPENCODE_REMOTE,
      [
        FALLS_BACK,
        HEADERS,
        converted(
          { oauth: { client_id: 'i', client_secret: '{env:S}', scope: 'r', callback_port: 8080 } },
          {
            client_id: 'i',
            client_secret_key: 'S',
            scopes: ['r'],
            redirect_uri: expect.stringContaining('//127.0.0.1:8080/'),
          },
        ),
        converted(
          { oauth: { redirect_uri: 'http://localhost:9/b' } },
          { redirect_uri: 'http://localhost:9/b' },
        ),
        ...warned({ auth_server_metadata_url: URL }, 'oauth'),
      ],
    ],
  ],
  settings: [
    converted(
      { mcp: { timeout: { startup: 90_000, execution: 9000 }, servers: { a: OPENCODE_LOCAL } } },
      { startup_timeout: 120, timeout: 9 },
    ),
    ...warned({ permissions: [{ action: 'a_t', resource: '*', effect: 'deny' }] }),
    ...harmless({ model: { providerID: 'p', model: 'm' }, plugins: ['p'] }),
  ],
};

const libreChat: Client = {
  name: 'LibreChat',
  file: '/app/librechat.yaml',
  around: (a) => ({ version: '1.2.8', mcpServers: { a } }),
  entries: [
    [
      { command: 'a' },
      [
        ARGS,
        converted({ env: { K: '${V}' } }, { envs: { K: '${env:V}' } }),
        converted({ description: 'd' }, { description: 'd' }),
        converted({ timeout: 3000, initTimeout: 10_000 }, { timeout: 3, startup_timeout: 10 }),
        converted({ startup: false }, { lazy: true }),
        ...harmless({
          type: 'stdio',
          title: 'T',
          iconPath: 'i.svg',
          chatMenu: false,
          stderr: 'pipe',
          startup: true,
          serverInstructions: true,
        }),
        ...warned({ serverInstructions: 'Be brief.' }),
      ],
    ],
    [
      { url: URL },
      [
        FALLS_BACK,
        streamable({ type: 'streamable-http' }),
        streamable({ type: 'http' }),
        SSE,
        HEADERS,
        converted({ type: 'websocket' }, { type: 'websocket' }, '"websocket"'),
        converted(
          { headers: { K: '{{PAT}}' }, customUserVars: { PAT: { title: 't', description: 'd' } } },
          { headers: { K: '${env:INPUT_PAT}' } },
          'toolyard secret set INPUT_PAT',
        ),
        converted(
          { headers: { K: '{{LIBRECHAT_USER_ID}}' } },
          { headers: { K: '${env:LIBRECHAT_USER_ID}' } },
          '{{LIBRECHAT_USER_ID}}',
        ),
        converted(
          { apiKey: { source: 'admin', authorization_type: 'bearer', key: 'k' } },
          { headers: { Authorization: 'Bearer k' } },
        ),
        converted(
          { apiKey: { source: 'user', authorization_type: 'custom', custom_header: 'K' } },
          { headers: { K: '${env:INPUT_MCP_API_KEY}' } },
          '"apiKey"',
        ),
        converted(
          {
            oauth: {
              client_id: 'i',
              client_secret: '${S}',
              scope: 'r w',
              redirect_uri: 'http://localhost:3080/b',
            },
          },
          {
            client_id: 'i',
            client_secret_key: 'S',
            scopes: ['r', 'w'],
            redirect_uri: 'http://localhost:3080/b',
          },
        ),
        {
          fields: { oauth: { redirect_uri: 'https://chat.example/b' } },
          warns: ['"redirect_uri"'],
        },
        ...harmless({ requiresOAuth: true }),
        ...warned({
          sseReadTimeout: 9000,
          oauth_headers: { K: 'v' },
          obo: { scopes: 'r' },
          proxy: URL,
        }),
        ...warned(
          {
            authorization_url: URL,
            token_url: URL,
            token_exchange_method: 'basic_auth_header',
            grant_types_supported: ['authorization_code'],
            token_endpoint_auth_methods_supported: ['client_secret_post'],
            response_types_supported: ['code'],
            code_challenge_methods_supported: ['S256'],
            skip_code_challenge_check: true,
            revocation_endpoint: URL,
            revocation_endpoint_auth_methods_supported: ['client_secret_post'],
          },
          'oauth',
        ),
      ],
    ],
  ],
  settings: [
    ...warned({ allowedDomains: ['example.org'] }, 'mcpSettings'),
    ...warned({ filteredTools: ['t'], includedTools: ['t'] }),
    ...harmless({
      endpoints: { custom: [] },
      memory: { disabled: true },
      transactions: { enabled: false },
      webSearch: { searchProvider: 'p' },
    }),
  ],
};

/** The clients that are agents or chat programs of their own. */
export const AGENTS = [
  goose,
  claudeDesktop,
  claudeCode,
  gemini,
  codex,
  opencode,
  opencode2,
  libreChat,
];
