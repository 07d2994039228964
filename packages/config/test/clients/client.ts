type Fields = Record<string, unknown>;

/** Fields as a client documents them, and what must become of them. */
export interface Case {
  fields: Fields;
  /** What the extension then has. Absent if it is the same as without the fields. */
  gives?: Fields;
  /** What each warning names, in any order. */
  warns?: string[];
}

/** One client, with every field that its docs or its schema have for a server. */
export interface Client {
  name: string;
  /** Where it keeps its file, which is never opened. */
  file: string;
  /** Its file around one entry named `a`. */
  around(entry: Fields): Fields;
  /** The least that an entry of each kind has, and the fields that it may have. */
  entries: [base: Fields, cases: Case[]][];
  /** Its top-level settings, tried beside the first of those entries. */
  settings: Case[];
}

export const URL = 'https://example.org/mcp';

export const underMcpServers = (a: Fields) => ({ mcpServers: { a } });

export function converted(fields: Fields, gives: Fields, ...warns: string[]): Case {
  return { fields, gives, warns };
}

/** Each of the fields on its own changes nothing, and is not worth a word. */
export function harmless(fields: Fields): Case[] {
  return Object.entries(fields).map(([key, value]) => ({ fields: { [key]: value } }));
}

/** Each of the fields on its own changes nothing, and is named in a warning. */
export function warned(fields: Fields, parent?: string): Case[] {
  return Object.entries(fields).map(([key, value]) =>
    parent
      ? { fields: { [parent]: { [key]: value } }, warns: [`"${parent}.${key}"`] }
      : { fields: { [key]: value }, warns: [`"${key}"`] },
  );
}

export const ARGS = converted({ args: ['x', 'y z'] }, { args: ['x', 'y z'] });
export const ENV = converted({ env: { K: 'v' } }, { envs: { K: 'v' } });
export const CWD = converted({ cwd: '/srv' }, { cwd: '/srv' });
export const HEADERS = converted({ headers: { K: 'v' } }, { headers: { K: 'v' } });
export const DISABLED = converted({ disabled: true }, { enabled: false });
export const NOT_ENABLED = converted({ enabled: false }, { enabled: false });
export const SSE = converted({ type: 'sse' }, { type: 'legacy_sse', uri: URL }, 'deprecated');

/** A URL with no type, in a client that tries both HTTP transports. */
export const FALLS_BACK = converted({}, { type: 'streamable_http', uri: URL, sse_fallback: true });

/** Fields that choose Streamable HTTP, and no other transport. */
export function streamable(fields: Fields): Case {
  return converted(fields, { type: 'streamable_http', uri: URL, sse_fallback: undefined });
}
