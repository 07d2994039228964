import { parseConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import { clearWord } from '../cli/shell-word.js';
import { usageError } from '../cli/usage-error.js';
import type { Draft, Input, Template } from './draft.js';
import { remark } from './show-entry.js';

/**
 * The entry as a config would give it, with the text that `textOf` gives for each input. Where it
 * gives none, the argument, variable or header is left out.
 */
export function fillDraft(
  draft: Draft,
  secrets: readonly string[],
  textOf: (input: Input) => string | undefined,
): ExtensionConfig {
  const fill = (template: Template | undefined): string | undefined => {
    const parts = template?.map((part) => (typeof part === 'string' ? part : textOf(part)));
    return parts?.includes(undefined) ? undefined : parts?.join('');
  };
  const members = (all: Draft['envs']): Record<string, string> | undefined => {
    const filled = [...(all ?? [])]
      .map(([name, it]) => [name, fill(it)])
      .filter(([, text]) => text !== undefined);
    return filled.length > 0 ? Object.fromEntries(filled) : undefined;
  };
  const odd = [...(draft.envs?.keys() ?? []), ...(draft.headers?.keys() ?? [])].find(
    (key) => !/^\w[\w.-]*$/.test(key),
  );
  if (odd !== undefined)
    throw usageError(
      `${remark(clearWord(odd))} cannot be the name of a variable or header, so the server is not added.`,
      'CONFIG_INVALID',
    );
  const { name, type, description, timeout, passesVariablesAt } = draft;
  const envs = members(draft.envs);
  const groups = (draft.command ?? []).map((group) => group.map(fill));
  if (passesVariablesAt !== undefined) {
    const names = [...Object.keys(envs ?? {}), ...secrets];
    groups.splice(passesVariablesAt, 0, ...names.map((variable) => ['-e', variable]));
  }
  const [cmd, ...args] = groups.filter((group) => !group.includes(undefined)).flat();
  const uri = fill(draft.uri);
  const fields = {
    type,
    description,
    cmd,
    args: cmd && args,
    cwd: fill(draft.cwd),
    uri,
    headers: members(draft.headers),
    // Such an address is usually, but not always, one of the older transport.
    sse_fallback: (type === 'streamable_http' && /\/sse\/?(?:\?|$)/.test(uri ?? '')) || undefined,
    envs,
    env_keys: secrets.length > 0 ? secrets : undefined,
    timeout,
  };
  const written = Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );
  const {
    extensions: [entry],
    problems,
  } = parseConfig({ extensions: { [name]: written } });
  if (entry) return entry;
  throw usageError(problems.map(({ message }) => message).join(' '), 'CONFIG_INVALID');
}
