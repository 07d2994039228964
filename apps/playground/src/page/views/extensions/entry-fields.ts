/** How a field of an entry is typed in. `pairs` has one name and value on each line. */
export interface EntryField {
  key: string;
  label: string;
  kind: 'text' | 'number' | 'lines' | 'pairs' | 'python' | 'json' | 'choice';
  /** What a `choice` offers. The first stands for no value. */
  options?: string[];
  /** Between a pair's name and its value. */
  separator?: '=' | ': ';
  placeholder?: string;
  hint?: string;
  /** What a new entry starts with. */
  starter?: string;
}

const PYTHON = `def greet(name: str) -> str:
    """Greets someone by name."""
    return f"Hello, {name}!"
`;
const TOOLS = `[
  {
    "name": "pick_colour",
    "description": "Asks the user for a colour.",
    "inputSchema": { "type": "object" }
  }
]`;

const VARIABLES: EntryField[] = [
  {
    key: 'envs',
    label: 'Variables',
    kind: 'pairs',
    separator: '=',
    placeholder: 'NAME=value',
    hint: 'One on each line.',
  },
  {
    key: 'env_keys',
    label: 'Secret variables',
    kind: 'lines',
    placeholder: 'GITHUB_TOKEN',
    hint: 'Names only, looked up on the server.',
  },
];
const HEADERS: EntryField = {
  key: 'headers',
  label: 'Headers',
  kind: 'pairs',
  separator: ': ',
  placeholder: 'Name: value',
};
const COMMON: EntryField[] = [
  { key: 'description', label: 'Description', kind: 'text' },
  { key: 'timeout', label: 'Timeout in seconds', kind: 'number', placeholder: '300' },
  {
    key: 'per',
    label: 'An instance for each',
    kind: 'choice',
    options: ['not set', 'caller', 'tenant', 'session'],
    hint: 'If not set, all share one, unless a value has ${caller:NAME}.',
  },
  { key: 'max_instances', label: 'Most instances at once', kind: 'number', placeholder: '100' },
];

/** Each type of extension, and the fields that only it has. */
export const TYPES = new Map<string, { about: string; fields: EntryField[] }>(
  Object.entries({
    stdio: {
      about: 'An MCP server that runs as a child process.',
      fields: [
        { key: 'cmd', label: 'Command', kind: 'text', placeholder: 'npx' },
        { key: 'cwd', label: 'Working folder', kind: 'text' },
        {
          key: 'args',
          label: 'Arguments',
          kind: 'lines',
          hint: 'One on each line, without quotes.',
        },
        ...VARIABLES,
      ],
    },
    streamable_http: {
      about: 'An MCP server at a URL.',
      fields: [
        { key: 'uri', label: 'URL', kind: 'text', placeholder: 'https://example.com/mcp' },
        HEADERS,
        ...VARIABLES,
      ],
    },
    legacy_sse: {
      about: 'An MCP server at a URL that has only the deprecated SSE transport.',
      fields: [
        { key: 'uri', label: 'URL', kind: 'text', placeholder: 'https://example.com/sse' },
        HEADERS,
        ...VARIABLES,
      ],
    },
    openapi: {
      about: 'An HTTP API, with a tool for each operation of its OpenAPI description.',
      fields: [
        { key: 'spec', label: 'OpenAPI file or URL', kind: 'text', placeholder: './openapi.yaml' },
        {
          key: 'uri',
          label: 'Base URL',
          kind: 'text',
          hint: "In place of the description's server.",
        },
        HEADERS,
        {
          key: 'credentials',
          label: 'Credentials',
          kind: 'pairs',
          separator: ': ',
          placeholder: 'api_key: ${env:API_KEY}',
          hint: 'By the name of the security scheme.',
        },
        { key: 'tags', label: 'Only these tags', kind: 'lines' },
        ...VARIABLES,
      ],
    },
    builtin: {
      about: 'A bundled MCP server in this process. Name it developer or memory.',
      fields: [],
    },
    platform: {
      about: 'Tools with access to the manager. Name it todo or extensionmanager.',
      fields: [],
    },
    inline_python: {
      about: 'Functions with type hints, or a whole MCP server, run through uv.',
      fields: [
        { key: 'code', label: 'Python code', kind: 'python', starter: PYTHON },
        { key: 'dependencies', label: 'Dependencies', kind: 'lines', placeholder: 'httpx>=0.27' },
        ...VARIABLES,
      ],
    },
    frontend: {
      about: 'Tools that this page answers, by asking you.',
      fields: [{ key: 'tools', label: 'Tools', kind: 'json', starter: TOOLS }],
    },
  }),
);

/** The form's fields for a type, which may be a third party's. */
export function fieldsOf(type: string): EntryField[] {
  return [...(TYPES.get(type)?.fields ?? []), ...COMMON];
}
