/** Other clients' keys that say nothing about how a server is reached or which tools it offers. */
export const HARMLESS_KEYS: ReadonlySet<string> = new Set([
  // What the client shows, or where the entry came from.
  'bundled',
  'chatMenu',
  'display_name',
  'extension',
  'extensionName',
  'faviconUrl',
  'gallery',
  'icon',
  'iconPath',
  'metadata',
  'registry',
  'remoteConfigured',
  'serverName',
  'settings',
  'source',
  'sourceFile',
  'title',
  'version',
  // Calls that the client makes without asking its user.
  'alwaysAllow',
  'autoApprove',
  'trust',
  // How the client itself behaves.
  'alwaysLoad',
  'codemode',
  'dev',
  'protocol',
  'required',
  'requiresOAuth',
  'startup_readiness',
  'stderr',
  'supports_parallel_tool_calls',
  'tool_input_schema_max_bytes',
]);

const NO_HELPER =
  'Toolyard runs no command for headers. Put the value in a variable, and use ${env:NAME} in "headers".';
const NO_SANDBOX =
  'The server runs without a sandbox. To confine it, give it "sandbox": true or "sandbox": { "read", "write", "network" }.';
const NO_APPROVAL = 'To have calls approved, use "ask" rules in the section "guards.access".';
const NO_PROVIDER =
  'Toolyard logs in with plain OAuth only. Put a token in a variable, and use ${env:NAME} in "headers".';
const RUNS_HERE = 'The server is started on this machine.';
const PROXY = 'Set the variables HTTPS_PROXY and NO_PROXY for Toolyard instead.';
const CERTIFICATES =
  'Certificates are always checked. To trust a private one, set NODE_EXTRA_CA_CERTS for Toolyard.';
const DISCOVERED = "Toolyard finds the provider's endpoints in the server's OAuth metadata.";

/** Other clients' keys that have an effect there and none here, with what to know or do instead. */
export const UNSUPPORTED_KEYS: ReadonlyMap<string, string> = new Map([
  ['headersHelper', NO_HELPER],
  ['http_headers_helper', NO_HELPER],
  ['sandbox', NO_SANDBOX],
  ['sandboxEnabled', NO_SANDBOX],
  ['default_tools_approval_mode', NO_APPROVAL],
  ['auth', NO_PROVIDER],
  ['authProviderType', NO_PROVIDER],
  ['targetAudience', NO_PROVIDER],
  ['targetServiceAccount', NO_PROVIDER],
  ['obo', NO_PROVIDER],
  ['apiKey', 'Send the key in "headers", or pass it in "env".'],
  ['oauth_headers', 'Toolyard sends no headers of yours to an OAuth provider.'],
  ['environment_id', RUNS_HERE],
  ['experimental_environment', RUNS_HERE],
  ['remote', RUNS_HERE],
  ['proxy', PROXY],
  ['noProxy', PROXY],
  ['verifySsl', CERTIFICATES],
  ['caBundlePath', CERTIFICATES],
  ['authorizationUrl', DISCOVERED],
  ['authorization_url', DISCOVERED],
  ['tokenUrl', DISCOVERED],
  ['token_url', DISCOVERED],
  ['authServerMetadataUrl', DISCOVERED],
  ['auth_server_metadata_url', DISCOVERED],
  ['tcp', 'Toolyard has no WebSocket transport of its own.'],
  ['watchPaths', 'The server is not restarted when these files change.'],
  ['serverInstructions', "The model is given the server's own instructions."],
  ['sseReadTimeout', 'To limit a call, use "tool_timeout_sec".'],
]);

/** The value with which one of those keys asks for what Toolyard does anyway. */
export const NEUTRAL_VALUES: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ['sandboxEnabled', false],
  ['default_tools_approval_mode', 'approve'],
  ['authProviderType', 'dynamic_discovery'],
  ['environment_id', 'local'],
  ['experimental_environment', 'local'],
  ['remote', false],
  ['verifySsl', true],
  ['serverInstructions', true],
]);
