import { basename, sep } from 'node:path';
import { readSideFile } from '../entry/side-file.js';
import type { Places } from '../places.js';
import { EntryFault, quote, type Warn } from '../problems.js';
import { child, type Tree, textOf } from '../syntax/tree.js';
import type { Dialect } from './dialect.js';

/**
 * The kind of field that a text is in. In a `word` (of the command line) and a `variable` (a value
 * of `envs`) the manager expands only `${env:…}`; in a `setting` every form, with `$$` for `$`.
 */
export type Slot = 'word' | 'variable' | 'setting';

/** What references are resolved against. */
export interface Scope {
  dialect: Dialect;
  places: Places;
  /** VS Code's `inputs`, by id. */
  inputs: ReadonlyMap<string, Tree>;
  warn: Warn;
}

const REFERENCE =
  /\$\{([^{}]*)\}|\{(env|file):([^{}]+)\}|\$([A-Za-z_]\w*)|\$\$|\$(?!\{(?:env|file):)/g;
const BRACED_NAME = /^([A-Za-z_]\w*)(?::-.*)?$/s;
const UPPER_NAME = /^[A-Z][A-Z\d_]+$/;

/** Rewrites one dialect's references into the forms that the manager resolves at each start. */
export function rewrite(text: string, slot: Slot, scope: Scope, line?: number): string {
  const { variables, bareBraces } = scope.dialect;
  const escaped = (value: string) => (slot === 'setting' ? value.split('$').join('$$') : value);
  const kept = (value: string) => (variables === 'native' ? value : escaped(value));
  const included = (path: string) => escaped(readSideFile(path, scope.places, line).trim());
  const converts = variables === 'all' || variables === 'likely';
  const isOwn = slot === 'word' && converts ? shellVariables(text) : new Set<string>();

  const braced = (whole: string, body: string): string => {
    if (body.startsWith('env:')) return whole;
    const place = placeNamed(body, scope.places);
    if (place !== undefined) return escaped(place);
    if (body.startsWith('input:')) return input(body.slice('input:'.length), scope, line);
    if (variables === 'native' && slot !== 'setting' && whole === text && UPPER_NAME.test(body)) {
      scope.warn(`${whole} is passed as it is. For a variable, write \${env:${body}}.`, line);
    }
    if (!converts) return kept(whole);
    if (body.startsWith('file:')) return included(body.slice('file:'.length));
    if (/^(?:config|command|workspaceFolder):[A-Za-z]/.test(body)) {
      throw new EntryFault(
        `only an editor can resolve ${quote(whole)}. Write its value, or \${env:NAME}.`,
        line,
      );
    }
    const name = BRACED_NAME.exec(body)?.[1];
    return name === undefined || isOwn.has(name) ? kept(whole) : `\${env:${body}}`;
  };

  const bare = (whole: string, name: string, offset: number): string => {
    if (!converts || isOwn.has(name)) return kept(whole);
    if (variables === 'all' && whole === text) return `\${env:${name}}`;
    const isLikely = UPPER_NAME.test(name) && !/\w/.test(text[offset - 1] ?? '');
    if (variables === 'likely' && !isLikely) return kept(whole);
    if (variables === 'likely' && slot === 'word') {
      if (whole === text) {
        scope.warn(
          `the argument ${whole} is passed as it is. For a variable, write \${env:${name}}.`,
          line,
        );
      }
      return whole;
    }
    if (whole === text || (slot === 'setting' && isLikely)) return `\${env:${name}}`;
    // It may be part of a password, so while no such variable is set it stays as it was written.
    return `\${env:${name}:-${whole}}`;
  };

  return text.replace(
    REFERENCE,
    (whole, body?: string, kind?: string, target?: string, name?: string, offset = 0) => {
      if (body !== undefined) return braced(whole, body);
      if (name !== undefined) return bare(whole, name, offset);
      if (target === undefined || !bareBraces) return kept(whole);
      return kind === 'env' ? `\${env:${target}}` : included(target);
    },
  );
}

/** The names that a shell script sets itself, and that are therefore left to the shell. */
function shellVariables(script: string): Set<string> {
  const settings = script.matchAll(
    /\b(?:for|read(?: -r)?) (\w+)|(?:^|[;&\n] ?|export )(\w+)=(?![^;&\n]{0,200}$)/g,
  );
  return new Set(Array.from(settings, (match) => match[1] ?? match[2] ?? ''));
}

function placeNamed(name: string, { workspace, home }: Places): string | undefined {
  if (name === 'workspaceFolder' || name === 'workspaceRoot') return workspace;
  if (name === 'workspaceFolderBasename') return basename(workspace);
  if (name === 'userHome') return home;
  return name === 'pathSeparator' || name === '/' ? sep : undefined;
}

/** The prefix keeps an input named `path` or `user` from taking the host's variable. */
function input(id: string, scope: Scope, line: number | undefined): string {
  const name = `INPUT_${id.replace(/\W/g, '_').toUpperCase()}`;
  const fallback = textOf(child(scope.inputs.get(id), 'default'));
  const hasDefault = fallback && !/[{}]/.test(fallback);
  scope.warn(
    `Toolyard does not prompt for the input ${quote(id)}${hasDefault ? ', and takes its default' : ''}. ` +
      `Set the variable ${name}, or run: toolyard secret set ${name}`,
    line,
  );
  return hasDefault ? `\${env:${name}:-${fallback}}` : `\${env:${name}}`;
}
