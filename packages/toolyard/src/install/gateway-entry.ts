import { isDeepStrictEqual } from 'node:util';
import { type ClientEntry, clientEntry } from '@toolyard/config/edit';
import { type ExtensionConfig, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import type { Client } from '../clients/clients.js';
import type { GatewayCommand } from './gateway-command.js';

export const GATEWAY_NAME = 'toolyard';

/** The first start has to wait for the daemon and all its servers. Codex allows 10 s by itself. */
const STARTUP_SECONDS = 60;
const VARIABLES = ['env', 'envs', 'environment'];

/** What an entry of the kind that `install` writes starts the gateway with. */
export interface WrittenGateway {
  configs: string[];
  /** Flags that the user has added, such as `--search`. */
  flags: string[];
  /** Its `TOOLYARD_HOME`. */
  home?: string;
}

/** Reads an entry in any client's spelling. Gives nothing unless it runs `serve --daemon`. */
export function writtenGateway(fields: unknown): WrittenGateway | undefined {
  if (!isJsonObject(fields)) return undefined;
  const words = [fields.command, fields.args].flat().filter((word) => typeof word === 'string');
  const given = words.slice(words.indexOf('serve') + 1);
  if (!words.includes('serve') || !given.includes('--daemon')) return undefined;
  const isConfig = (_: string, index: number) => given[index - 1] === '--config';
  const home: unknown = VARIABLES.map((key) => Object(fields[key]).TOOLYARD_HOME).find(Boolean);
  return {
    configs: given.filter(isConfig),
    flags: given.filter((word, at) => !/^--(?:daemon|config)$/.test(word) && !isConfig(word, at)),
    ...(typeof home === 'string' && { home }),
  };
}

export function serves(fields: unknown, configs: readonly string[]): boolean {
  return isDeepStrictEqual(writtenGateway(fields)?.configs, configs);
}

interface Wanted {
  name: string;
  command: GatewayCommand;
  /** The entries that it stands in for. */
  taken: readonly ExtensionConfig[];
  /** The gateway's entry as the file has it so far. */
  previous: unknown;
  /** The data of the file. */
  root: unknown;
}

/** The gateway's entry for a client, with what the user or the client has added to an earlier one. */
export function gatewayEntry(client: Client, wanted: Wanted): ClientEntry {
  const { name, command, taken, previous, root } = wanted;
  const { node, program, configs } = command;
  const { PATH, ...others } = command.variables;
  const args = [program, 'serve', '--daemon', ...configs.flatMap((it) => ['--config', it])];
  refusePlaceholders(client, [node, ...args, ...Object.values(others)]);
  // The client now waits for every server through this one entry.
  const longest = (field: 'timeout' | 'startup_timeout') =>
    Math.max(0, ...taken.map((it) => Number(it[field] ?? 0)));
  const entry = clientEntry(
    client.name,
    {
      name,
      type: 'stdio',
      cmd: node,
      args: [...args, ...(writtenGateway(previous)?.flags ?? [])],
      // Goose drops a PATH, and sets one of its own.
      envs: client.name === 'goose' ? others : command.variables,
      timeout:
        longest('timeout') > usualTimeout(client) ? Math.ceil(longest('timeout')) : undefined,
      startup_timeout: Math.max(STARTUP_SECONDS, longest('startup_timeout')),
    },
    root,
  );
  const fields = isJsonObject(previous) ? updated(previous, entry.fields) : entry.fields;
  return { ...entry, fields: client.name === 'codex' ? withPassed(fields, taken) : fields };
}

/** Codex passes a program only the variables that its entry names, and the servers now get the gateway's. */
function withPassed(fields: JsonObject, taken: readonly ExtensionConfig[]): JsonObject {
  const named: unknown[] = Array.isArray(fields.env_vars) ? fields.env_vars : [];
  const needed = findReferences(JSON.stringify(taken), 'explicit')
    .filter(({ source }) => source === 'env')
    .map(({ name }) => name);
  return needed.length > 0 ? { ...fields, env_vars: [...new Set([...named, ...needed])] } : fields;
}

/** How many seconds a client waits for a call by itself. One slow server must not shorten that. */
function usualTimeout({ name }: Client): number {
  const known: Partial<Record<Client['name'], number>> = {
    'claude-code': 100_000,
    gemini: 600,
    goose: 300,
  };
  return known[name] ?? 60;
}

function updated(previous: JsonObject, fields: JsonObject): JsonObject {
  const result = { ...previous };
  if (result.disabled === true) result.disabled = false;
  if (result.enabled === false) result.enabled = true;
  for (const [key, value] of Object.entries(fields)) {
    const old = previous[key];
    if (typeof old === 'number' && typeof value === 'number') result[key] = Math.max(old, value);
    else if (isJsonObject(old) && isJsonObject(value)) result[key] = { ...old, ...value };
    else if (value !== '' || old === undefined) result[key] = value;
  }
  return result;
}

function refusePlaceholders({ name, title }: Client, texts: readonly string[]): void {
  const placeholder = name === 'gemini' ? /\$[{\w]/ : /\$\{|\{(?:env|file):/;
  const text = texts.find((it) => placeholder.test(it));
  if (text === undefined) return;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `A part of ${text} would be taken for a variable in the file of ${title}. Use a path without "$" and "{".`,
  );
}
