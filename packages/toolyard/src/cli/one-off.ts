import type { JsonObject } from '@toolyard/core';
import type { Answerers } from '../operations/operation.js';
import type { CallerFlags } from './caller.js';
import { answeringHandlers } from './questions.js';
import type { Session } from './session.js';
import { usageError } from './usage-error.js';

/** The options that say which servers a command is about, and for whom. */
export interface ServerFlags extends CallerFlags {
  config?: string | string[];
  url?: string;
  header?: string[];
  env?: string[];
  /** The words after `--`. */
  command?: string[];
}

/**
 * If the flags name a server, gives the session a manager with only that one, for which no config is
 * read and no daemon is used. Says whether they do.
 */
export async function openOneOff(
  session: Session,
  flags: ServerFlags,
  answerers: Answerers,
): Promise<boolean> {
  const entry = await oneOffEntry(flags);
  if (!entry) return false;
  const config = { extensions: { server: { ...entry, unprefixed: true } } };
  await session.open({ config, handlers: answeringHandlers(answerers) });
  return true;
}

/** The config entry of the server that the flags name, if they name one. */
export async function oneOffEntry(flags: ServerFlags): Promise<JsonObject | undefined> {
  const { url, command, header = [], env = [], config = [] } = flags;
  if (url === undefined && header.length > 0) throw usageError('--header needs --url.');
  if (!command && env.length > 0) throw usageError("--env needs a server's command after --.");
  if (url === undefined && !command) return undefined;
  if (url !== undefined && command) throw usageError('Give --url or a command after --, not both.');
  if (config.length > 0)
    throw usageError(
      'A server that is named by --url or after -- uses no config. Leave out --config.',
    );
  // The user's shell has expanded what was to be expanded.
  const { literal } = await import('@toolyard/core');
  if (command) {
    const [cmd, ...args] = command.map(literal);
    return { type: 'stdio', cmd, args, ...variablesOf(env, literal) };
  }
  if (!/^https?:\/\//i.test(url ?? '') || !URL.canParse(url ?? ''))
    throw usageError('--url must be an http or https address, such as https://example.com/mcp.');
  const headers = Object.fromEntries(header.map((text) => headerOf(text, literal)));
  return { type: 'streamable_http', uri: literal(url ?? ''), headers, sse_fallback: true };
}

function variablesOf(words: string[], literal: (text: string) => string): JsonObject {
  const parts = words.map((word) => {
    const [, name, value] = /^([A-Za-z_]\w*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name) return { name, value };
    throw usageError('--env takes NAME=value, or NAME to pass on a variable or a stored secret.');
  });
  const given = parts.flatMap(({ name, value }) =>
    value === undefined ? [] : [[name, literal(value)]],
  );
  const passed = parts.filter(({ value }) => value === undefined).map(({ name }) => name);
  return { envs: Object.fromEntries(given), env_keys: passed };
}

/** `${NAME}` stays a variable, so that a token need not be among the arguments of a process. */
function headerOf(text: string, literal: (text: string) => string): [string, string] {
  const [, name, value = ''] = /^([\w!#%&'*+.^`|~-]+)\s*[:=]\s*(.*)$/.exec(text) ?? [];
  if (!name) throw usageError('--header takes one line, as in --header "Name: value".');
  const pieces = value.split(/(\$\{\w+\})/);
  return [name, pieces.map((piece, index) => (index % 2 ? piece : literal(piece))).join('')];
}
