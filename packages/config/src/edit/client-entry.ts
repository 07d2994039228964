import { type ExtensionConfig, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { CLIENTS } from '../dialects/clients.js';

/** How a client writes an entry. Each field is Toolyard's, with the client's name for it. */
interface Spelling {
  stdio: JsonObject;
  /** Absent if its file cannot name a remote server. */
  http?: JsonObject;
  fields: Readonly<Record<string, string>>;
  /** How it refers to a variable. Absent if it cannot. */
  variable?(name: string): string;
}

const USUAL = { cmd: 'command', args: 'args', envs: 'env', uri: 'url', headers: 'headers' };
const TYPED = { stdio: { type: 'stdio' }, http: { type: 'http' } };
const PLAIN = { stdio: {}, http: {} };
const prefixed = (name: string): string => `\${env:${name}}`;
const braced = (name: string): string => `\${${name}}`;
const OPENCODE = { cmd: 'command', envs: 'environment', uri: 'url', headers: 'headers' };

const SPELLINGS = {
  'claude-desktop': { stdio: {}, fields: USUAL },
  'claude-code': { ...TYPED, fields: { ...USUAL, timeout: 'timeout' }, variable: braced },
  cursor: { ...TYPED, http: {}, fields: USUAL, variable: prefixed },
  vscode: { ...TYPED, fields: { ...USUAL, cwd: 'cwd' }, variable: prefixed },
  windsurf: {
    ...PLAIN,
    fields: { ...USUAL, uri: 'serverUrl', enabled: 'disabled', excluded_tools: 'disabledTools' },
    variable: prefixed,
  },
  cline: {
    ...TYPED,
    http: { type: 'streamableHttp' },
    fields: { ...USUAL, cwd: 'cwd', timeout: 'timeout', enabled: 'disabled' },
    variable: prefixed,
  },
  codex: {
    ...PLAIN,
    fields: {
      ...USUAL,
      ...same('cwd', 'enabled'),
      headers: 'http_headers',
      timeout: 'tool_timeout_sec',
      startup_timeout: 'startup_timeout_sec',
      available_tools: 'enabled_tools',
      excluded_tools: 'disabled_tools',
    },
  },
  gemini: {
    ...PLAIN,
    fields: {
      ...USUAL,
      ...same('cwd', 'timeout', 'description'),
      uri: 'httpUrl',
      available_tools: 'includeTools',
      excluded_tools: 'excludeTools',
    },
    variable: braced,
  },
  goose: {
    stdio: { enabled: true, type: 'stdio', description: '', args: [] },
    http: { enabled: true, type: 'streamable_http', description: '' },
    fields: {
      ...same('name', 'enabled', 'description', 'timeout', 'available_tools'),
      ...same('cmd', 'args', 'envs', 'env_keys', 'cwd', 'uri', 'headers'),
    },
  },
  zed: { ...PLAIN, stdio: { args: [] }, fields: { ...USUAL, ...same('timeout', 'enabled') } },
  opencode: {
    stdio: { type: 'local' },
    http: { type: 'remote' },
    fields: { ...OPENCODE, ...same('enabled', 'timeout') },
    variable: (name) => `{env:${name}}`,
  },
} satisfies Record<string, Spelling>;

export const SPELT_CLIENTS = Object.keys(SPELLINGS) as (keyof typeof SPELLINGS)[];

/** An entry as a client's file has it. */
export interface ClientEntry {
  /** The keys that lead to the map in which this file lists its servers. */
  listing: string[];
  /** What goes into that map, under the entry's name. */
  fields: JsonObject;
  /** The fields of the entry that were left out, because this client has no way to say them. */
  lost: string[];
}

/**
 * Spells a `stdio` or `streamable_http` entry for a client's file, of which `root` is the data.
 * Throws `CONFIG_INVALID` if the client has no entries of that type.
 */
export function clientEntry(
  client: keyof typeof SPELLINGS,
  entry: ExtensionConfig,
  root?: unknown,
): ClientEntry {
  const { title, listing, timeoutUnit } = CLIENTS[client];
  const { stdio, http, variable, ...spelling }: Spelling = SPELLINGS[client];
  const start = { stdio, streamable_http: http }[entry.type];
  if (!start) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `The file of ${title} cannot have an entry of type "${entry.type}". Put it in a toolyard.yaml.`,
    );
  }
  // opencode 2 has its servers one level down, and switches one off the other way round.
  const nested: unknown = client === 'opencode' && Object(Object(root)[listing]).servers;
  const isNested = isJsonObject(nested) && typeof nested.type !== 'string';
  const names: Spelling['fields'] = isNested
    ? { ...OPENCODE, enabled: 'disabled' }
    : spelling.fields;
  const { type: _, name, enabled, ...given } = entry;
  const wanted: JsonObject = {
    ...('name' in names && { name }),
    ...given,
    ...(enabled === false && { enabled }),
  };
  if (client === 'opencode' && start === stdio) {
    Object.assign(wanted, { cmd: [wanted.cmd, wanted.args ?? []].flat(), args: undefined });
  }

  const result: ClientEntry = {
    listing: isNested ? [listing, 'servers'] : [listing],
    fields: {},
    lost: [],
  };
  const spelt: JsonObject = {};
  for (const [field, value] of Object.entries(wanted)) {
    if (value === undefined || (typeof value === 'object' && isEmpty(value))) continue;
    const key = Object.hasOwn(names, field) ? names[field] : undefined;
    const text = withVariables(value, variable);
    if (key === undefined || text === undefined) result.lost.push(field);
    else if (key === 'disabled') spelt[key] = true;
    else spelt[key] = field === 'timeout' && timeoutUnit === 'ms' ? Number(value) * 1000 : text;
  }
  const { args, ...lead } = start;
  result.fields = { ...lead, ...spelt, ...(args !== undefined && !spelt.args && { args }) };
  return result;
}

/** Gives `undefined` if the value has a reference that the client cannot express. */
function withVariables(value: unknown, variable: Spelling['variable']): unknown {
  if (typeof value === 'string') {
    const references = findReferences(value, 'explicit');
    const isPlain = references.every((it) => it.source === 'env' && it.fallback === undefined);
    if (references.length > 0 && !(variable && isPlain)) return undefined;
    return value.replace(
      /\$\{literal:([^}]*)\}|\$\{env:([^}]+)\}/g,
      (whole, text?: string, name = '') => text ?? variable?.(name) ?? whole,
    );
  }
  if (typeof value !== 'object' || value === null) return value;
  const members = Object.entries(value).map(([key, item]) => [key, withVariables(item, variable)]);
  if (members.some(([, item]) => item === undefined)) return undefined;
  return Array.isArray(value) ? members.map(([, item]) => item) : Object.fromEntries(members);
}

function isEmpty(value: object | null): boolean {
  return Object.keys(value ?? {}).length === 0;
}

function same(...fields: string[]): Record<string, string> {
  return Object.fromEntries(fields.map((field) => [field, field]));
}
