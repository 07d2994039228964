import { nearNames } from '@toolyard/core';
import { table } from '../cli/table.js';
import { usageError } from '../cli/usage-error.js';
import type { Person } from './ask-inputs.js';
import type { Draft } from './draft.js';
import { isLink, linkDraft } from './links.js';
import { REGISTRY_NAME, RegistryClient } from './registry-client.js';
import { registryDraft, type Way } from './registry-draft.js';
import type { Summary } from './registry-schema.js';
import { remark } from './show-entry.js';
import { commandDraft, urlDraft } from './typed-draft.js';

const FORMS =
  'Write "toolyard add NAME -- COMMAND…", "toolyard add NAME URL", "toolyard add LINK" or "toolyard add REGISTRY_NAME".';
const URL_START = /^https?:\/\//i;
const MAX_OFFERED = 20;

/** What was typed after `add`, and what it is read with. */
export interface Request {
  words: readonly string[];
  /** What follows `--`. Absent if there is none. */
  command?: readonly string[];
  via?: Way;
  /** The config that the entry goes to. */
  file: string;
  person?: Person;
  signal: AbortSignal;
}

/** Tells which form of `add` was meant, and reads its source. */
export async function chooseDraft(request: Request): Promise<Draft> {
  const { words, command, file } = request;
  const [first, second] = words;
  if (first === undefined) throw usageError(`The server needs a name. ${FORMS}`);
  if (command) {
    if (words.length > 1 || command.length === 0)
      throw usageError(`Give one name before "--", and the command after it. ${FORMS}`);
    const [only = ''] = command;
    const isUrl = command.length === 1 && URL_START.test(only);
    return isUrl
      ? urlDraft(checkedName(first), only)
      : commandDraft(checkedName(first), command, file);
  }
  const source = (second ?? first).trim();
  const name = second === undefined ? undefined : checkedName(first);
  const named = (draft: Draft): Draft => {
    if (!name && !draft.name)
      throw usageError('The link has no name. Write "toolyard add NAME LINK".');
    return { ...draft, name: name ?? draft.name };
  };
  if (words.length > 2) throw usageError(`Put "--" before a command. ${FORMS}`);
  if (isLink(source)) return named(linkDraft(source));
  if (URL_START.test(source)) {
    if (!name) throw usageError('A URL needs a name before it. Write "toolyard add NAME URL".');
    return urlDraft(name, source);
  }
  if (REGISTRY_NAME.test(source)) return named(await fromRegistry(source, request));
  // Only a plain word is sent to the registry, as anything else may be a mistyped private address.
  if (name || !/^\w[\w.-]*$/.test(source)) {
    throw usageError(`That is no http(s) URL, install link or name in the registry. ${FORMS}`);
  }
  return fromRegistry(await pick(source, request), request);
}

/** The matches of a search, as a table. */
export function serverTable(servers: readonly Summary[]): string {
  return table(
    ['NAME', 'VERSION', 'DESCRIPTION'],
    servers.map((it) => [it.name, remark(it.version).slice(0, 20), aboutOf(it)]),
  );
}

async function fromRegistry(source: string, { signal, via }: Request): Promise<Draft> {
  const [, name = '', version] = REGISTRY_NAME.exec(source) ?? [];
  const registry = new RegistryClient(signal);
  const listed = await registry.server(name, version);
  if (listed) return registryDraft(listed, via);
  if (version && (await registry.server(name))) {
    throw usageError(
      `The registry has no such version of ${name}. Leave out "@${version}" for the latest.`,
      'NOT_FOUND',
    );
  }
  const [namespace = '', own = ''] = name.split('/');
  const found = await Promise.all([own, `${namespace}/`].map((part) => registry.search(part)));
  const names = [...new Set(found.flatMap(({ servers }) => servers.map((it) => it.name)))];
  const near = new Set([
    ...nearNames(name, names),
    ...names.filter((it) => it.endsWith(`/${own}`)),
  ]);
  const advice =
    near.size > 0
      ? `Did you mean ${[...near].slice(0, 3).join(' or ')}?`
      : 'Look for it with "toolyard add --search WORD".';
  throw usageError(`The registry has no server ${name}. ${advice}`, 'NOT_FOUND');
}

/** Anybody can publish a name with this word in it, so even a single match is never taken unasked. */
async function pick(word: string, { person, signal }: Request): Promise<string> {
  const { servers, hasMore } = await new RegistryClient(signal).search(word);
  if (servers.length === 0)
    throw usageError(`No server in the registry has "${word}" in its name. ${FORMS}`, 'NOT_FOUND');
  const offered = servers.slice(0, MAX_OFFERED);
  const lines = offered.map((it, index) =>
    `${person ? `${index + 1}`.padStart(3) : ''}  ${it.name}  ${aboutOf(it)}`.trimEnd(),
  );
  if (hasMore || servers.length > offered.length)
    lines.push(`There are more: toolyard add --search ${word}`);
  if (!person)
    throw usageError(
      `The registry has:\n${lines.join('\n')}\nNothing was changed. Give a server's full name.`,
    );
  person.tell(lines.join('\n'));
  const chosen = offered[Number(await person.ask('Number of the server to add: ')) - 1];
  if (!chosen) throw usageError('None of them was chosen, so nothing was changed.');
  return chosen.name;
}

function aboutOf({ status, description = '' }: Summary): string {
  return `${status === 'deprecated' ? '(deprecated) ' : ''}${remark(description)}`;
}

function checkedName(name: string): string {
  if (/[\p{L}\d]/u.test(name) && !/\p{C}|:\//u.test(name)) return name.trim().normalize();
  throw usageError(`The name comes first, and must have a letter or digit and be no URL. ${FORMS}`);
}
