import { readSideFile } from '../entry/side-file.js';
import { EntryFault, quote } from '../problems.js';
import { isClient, NATIVE } from './clients.js';
import {
  continueTemplate,
  input,
  libreChatTemplate,
  placeNamed,
  refuseIfEditors,
  variable,
} from './placeholders.js';
import type { Scope } from './scope.js';

/**
 * The kind of field that a text is in. In a `word` (of the command line) and a `variable` (a value
 * of `envs`) the manager expands only `${env:…}`; in a `setting` every form, with `$$` for `$`.
 */
export type Slot = 'word' | 'variable' | 'setting';

const REFERENCE =
  /\$\{literal:\$\}\{+[^{}$]*\}|\$\{literal:[^}]{0,4096}\}|\$\{([^{}]*)\}|\{(env|file):([^{}]+)\}|\$([A-Za-z_]\w*)|\$?\{\{ *([A-Za-z_][\w./-]*) *\}\}|\$\$|\$(?!\{(?:env|file):)/g;
/** A body such as `user_config.key` or `secret:name`, which is no shell syntax. */
const QUALIFIED_NAME = /^[A-Za-z_][\w-]*[.:][A-Za-z_][\w./:-]*$|^[a-z]+(?:-[a-z]+)+$/;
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
  const isOwnFile = scope.dialect === NATIVE;
  const literal = (whole: string, name = 'NAME'): string => {
    if (!isOwnFile) {
      // A default may be a secret.
      const shown = quote(whole.replace(/:-.*/s, ':-…}'));
      scope.warn(
        `the placeholder ${shown} is passed as it is. For a variable, write \${env:${name}}.`,
        line,
      );
    }
    return kept(whole);
  };
  if (slot === 'variable' && isClient(scope.dialect, 'gemini')) {
    // Gemini CLI expands this form on Windows.
    for (const [whole, name] of text.matchAll(/%([A-Z][A-Z\d_]{2,})%/g)) literal(whole, name);
  }

  const braced = (whole: string, body: string): string => {
    if (/^(?:env|literal):|^caller:[^\s:]+(?::-|$)/.test(body)) return whole;
    if (body.startsWith('caller:'))
      throw new EntryFault(
        "a caller's credential needs a name without spaces or colons. Write ${caller:NAME}.",
        line,
      );
    if (/^ *callers? *[.:]/i.test(body)) {
      const shown = quote(whole.replace(/:-.*/s, ':-…}'));
      scope.warn(
        `${shown} is passed as it is. For a caller's credential, write \${caller:NAME}.`,
        line,
      );
      return kept(whole);
    }
    const place = placeNamed(body, scope);
    if (place !== undefined) return escaped(place);
    if (body.startsWith('input:')) return input(body.slice('input:'.length), scope, line);
    if (variables === 'native' && slot !== 'setting' && whole === text && UPPER_NAME.test(body)) {
      scope.warn(`${whole} is passed as it is. For a variable, write \${env:${body}}.`, line);
    }
    const name = BRACED_NAME.exec(body)?.[1];
    if (converts) {
      if (body.startsWith('file:')) return included(body.slice('file:'.length));
      refuseIfEditors(body, scope, line);
      if (name !== undefined) return isOwn.has(name) ? kept(whole) : variable(body, scope.places);
    }
    // A line with spaces in it is probably a script, whose shell resolves the variable.
    const isScript = slot === 'word' && /\s/.test(text.replace(/^[\w-]+: .*/, ''));
    const isMeant = variables === 'none' && name !== undefined && !isScript;
    return isMeant || QUALIFIED_NAME.test(body) ? literal(whole, name) : kept(whole);
  };

  const template = (whole: string, body: string): string => {
    if (variables === 'native') return literal(whole);
    const convert = whole.startsWith('$') ? continueTemplate : libreChatTemplate;
    return convert(body, scope, line) ?? literal(whole);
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
    (
      whole,
      body?: string,
      kind?: string,
      target?: string,
      name?: string,
      inner?: string,
      offset = 0,
    ) => {
      // With it go braces that follow a literal dollar sign, which are no placeholder of a client's.
      if (whole.startsWith('${literal:')) return whole;
      if (body !== undefined) return braced(whole, body);
      if (name !== undefined) return bare(whole, name, offset);
      if (inner !== undefined) return template(whole, inner);
      if (target === undefined) return kept(whole);
      if (!bareBraces) return literal(whole);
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
