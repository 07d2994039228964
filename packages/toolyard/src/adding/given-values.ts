import { usageError } from '../cli/usage-error.js';
import { type Draft, type Input, inputsOf, plainName, type Template } from './draft.js';

/** The options of `add` that give values. */
export interface ValueFlags {
  env?: string[];
  header?: string[];
  secret?: string[];
  input?: string[];
}

/** What those options say. */
export interface Given {
  envs: ReadonlyMap<string, string>;
  headers: ReadonlyMap<string, string>;
  inputs: ReadonlyMap<string, string>;
  secrets: readonly string[];
}

/** No message repeats a value, which may be a secret. */
export function readGiven({ env = [], header = [], secret = [], input = [] }: ValueFlags): Given {
  const pairs = (all: string[], form: RegExp, usage: string): Map<string, string> =>
    new Map(
      all.map((pair) => {
        const [, name, value = ''] = form.exec(pair) ?? [];
        if (name === undefined) throw usageError(usage);
        return [name, value];
      }),
    );
  if (secret.some((name) => !/^[A-Za-z_]\w*$/.test(name))) {
    throw usageError(
      '--secret takes only the name of a variable, such as API_KEY. Its value is asked for, or taken from the environment or the secret store.',
    );
  }
  const envs = pairs(
    env,
    /^([A-Za-z_][\w.-]*)=(.*)$/s,
    'Write --env NAME=VALUE. To be asked for the value, write --secret NAME.',
  );
  const both = secret.find((name) => envs.has(name));
  if (both) throw usageError(`${both} is given with both --env and --secret. Use one of them.`);
  return {
    envs,
    headers: pairs(
      header,
      /^([\w.-]+)\s*[:=]\s*(.*)$/,
      "Write --header 'NAME: VALUE', on one line.",
    ),
    inputs: pairs(input, /^-*([\w.-]+)=(.*)$/s, 'Write --input NAME=VALUE.'),
    secrets: [...new Set(secret)],
  };
}

/** The draft with the user's variables and headers in place of its own. */
export function withGiven(draft: Draft, given: Given): Draft {
  if (given.headers.size > 0 && draft.type === 'stdio') {
    throw usageError(
      '--header is for a server with a URL. Give a program its settings with --env or --secret.',
    );
  }
  const envs = new Map<string, Template>(draft.envs);
  for (const [name, value] of given.envs) envs.set(name, [value]);
  for (const name of given.secrets) envs.delete(name);
  const replaced = [...given.headers.keys()].map((name) => name.toLowerCase());
  const headers = new Map(
    [...(draft.headers ?? [])].filter(([name]) => !replaced.includes(name.toLowerCase())),
  );
  for (const [name, value] of given.headers) headers.set(name, [value]);

  const ids = inputsOf(draft).map(({ id }) => id);
  const unknown = [...given.inputs.keys()].find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const known = ids.length > 0 ? `It has: ${ids.join(', ')}.` : 'It has none.';
    throw usageError(`The server has no input "${unknown}". ${known}`);
  }
  return { ...draft, envs, headers };
}

/** The name with which `--secret` supplies an input. */
export function secretNameOf({ id }: Input): string {
  return plainName(id, '')
    .replace(/\W/g, '_')
    .replace(/^(?=\d)/, '_')
    .toUpperCase();
}
