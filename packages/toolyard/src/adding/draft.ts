import { literal } from '@toolyard/core';

/** A value that the user supplies. */
export interface Input {
  /** The name by which it is asked for, and given with `--input`. */
  id: string;
  description?: string;
  isRequired: boolean;
  isSecret: boolean;
  /** Set if it is asked for although it is optional. */
  isExpected?: boolean;
  default?: string;
  choices?: readonly string[];
  format?: string;
}

/**
 * A value of an entry, in parts. A string is in the config's syntax, so text from a link or a
 * registry must go through `literal`, or it could refer to the user's variables.
 */
export type Template = readonly (string | Input)[];

/** An entry to add, before its inputs are filled in. */
export interface Draft {
  name: string;
  /** Who wrote it, unless the user did. Such an entry runs only after the user has agreed. */
  origin?: { title: string; isPublic: boolean };
  description?: string;
  type: 'stdio' | 'streamable_http' | 'legacy_sse';
  /** The words in groups, such as a flag with its value. A group whose input has no value is left out. */
  command?: readonly (readonly Template[])[];
  /** Set for `docker run`: how many groups come before the place for an `-e NAME` for each variable. */
  passesVariablesAt?: number;
  cwd?: Template;
  uri?: Template;
  envs?: ReadonlyMap<string, Template>;
  headers?: ReadonlyMap<string, Template>;
  timeout?: number;
  warnings?: readonly string[];
}

/** Somebody else's text as a template, with what `partFor` gives in place of a pattern's matches. */
export function templateOf(
  text: string,
  pattern: RegExp,
  partFor: (match: RegExpExecArray) => Template | undefined,
): Template {
  const parts: (string | Input)[] = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    const replacement = partFor(match);
    if (!replacement) continue;
    parts.push(literal(text.slice(done, match.index)), ...replacement);
    done = match.index + match[0].length;
  }
  return [...parts, literal(text.slice(done))];
}

/** Each input of a draft once, in the order of the command line. */
export function inputsOf({ command = [], cwd = [], uri = [], envs, headers }: Draft): Input[] {
  const templates = [
    ...command.flat(),
    cwd,
    uri,
    ...(envs?.values() ?? []),
    ...(headers?.values() ?? []),
  ];
  const byId = new Map<string, Input>();
  for (const input of templates.flat()) {
    if (typeof input === 'string') continue;
    const first = byId.get(input.id) ?? input;
    byId.set(input.id, {
      ...first,
      isRequired: first.isRequired || input.isRequired,
      isSecret: first.isSecret || input.isSecret,
    });
  }
  return [...byId.values()];
}

/** Somebody else's word as a name that is safe to show, and to type in a shell. */
export function plainName(text: string, fallback: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/\w+(?:[.-]\w+)*/g);
  return words?.join('-').slice(0, 64) ?? fallback;
}
