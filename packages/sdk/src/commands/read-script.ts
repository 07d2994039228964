import type { Command, SyntaxNode } from 'unbash';
import { lazyImport } from '../lazy-import.js';
import type { UnreadPart } from './command-reading.js';
import type { Assignment } from './cut-assignments.js';
import { fedTexts } from './fed-texts.js';
import { textsIn } from './guess-runs.js';
import { knownProgram } from './known-programs.js';
import type { Run, Scope } from './program.js';
import { expand, type ScriptContext, wordAt } from './shell-words.js';
import { textsOf, type Word } from './word.js';

const loadUnbash = lazyImport(() => import('unbash'));

const DECLARERS = ['export', 'declare', 'typeset', 'readonly', 'local'];

/** Gives every command and assignment of a POSIX shell script, in order, however it is nested. */
export async function* readScript(
  script: readonly Word[],
  parameters: readonly Word[],
  outer: Scope,
): AsyncGenerator<{ run: Run; scope: Scope } | UnreadPart> {
  const { parse, forEachChild } = await loadUnbash();
  const text = textsOf(script).join(' ');
  const lastProgramAt =
    [...text.matchAll(/[^\s;&|]+/g)].findLast(([word]) => /^\.\//.test(word) || knownProgram(word))
      ?.index ?? 0;
  let scope = outer;
  const stack: { node: SyntaxNode; line: readonly Word[] }[] = [
    { node: parse(text), line: script },
  ];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node } = next;
    // Inside backticks with escapes, positions count in a decoded copy and not in the script.
    const line = node.type === 'Script' && node.source !== undefined ? [] : next.line;
    if (node.type === 'Script' && node.errors?.length) {
      yield { reason: 'A shell script of the command could not be read in full.', text };
      if (outer.foundIn !== 'command') return;
    }
    if (node.type === 'Command') {
      const context = { line, parameters, env: scope.env };
      const assignments = assignmentsOf(node, context);
      // In a text that only may be a script, a lone `A=1` with no program after it is likely data.
      const counts = node.name || scope.foundIn === 'command' || node.end < lastProgramAt;
      const counted = counts ? assignments : [];
      for (const assignment of counted) yield { run: { assignment }, scope };
      // Some wrappers take their command from a variable.
      for (const run of assignments.flatMap(({ value }) => textsIn({ text: value }))) {
        yield { run, scope: { ...scope, foundIn: 'arguments' } };
      }
      const set = Object.fromEntries(assignments.map(({ name, value }) => [name, value]));
      const inner = { ...scope, env: { ...scope.env, ...set } };
      const command = [node.name ?? [], node.args].flat().flatMap((it) => expand(it, context));
      const [program, folder] = textsOf(command);
      if (program === undefined || DECLARERS.includes(program)) scope = inner;
      else if (program === 'set' || program === 'setenv') {
        for (const assignment of setIn(node, command, line)) yield { run: { assignment }, scope };
        yield { run: { command }, scope };
      } else if (program === 'cd' && folder) {
        scope = { ...scope, folders: [...scope.folders, folder] };
      } else if (/^(\$[\w{(]|`)[^/]*$/.test(program)) {
        const reason = 'A shell works out which program the command runs.';
        yield { reason, text: textsOf(command).join(' ') };
      } else yield { run: { command }, scope: inner };
    }
    for (const code of fedTexts(node)) yield { run: { code }, scope };
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) stack.push({ node: child, line });
  }
}

/** fish's `set -x A 1` and csh's `setenv A 1`, or the `set A=1` of cmd, whose value has no clear end. */
function setIn(node: Command, words: readonly Word[], line: readonly Word[]): Assignment[] {
  const [program, ...args] = textsOf(words);
  const at = args.findIndex((text) => !text.startsWith('-'));
  const [, name, equals] = /^(\w+)(=|$)/.exec(args[at] ?? '') ?? [];
  if (name === undefined) return [];
  if (equals) return at === 0 ? [{ name, words: [] }] : [];
  const exports =
    program === 'setenv' || args.slice(0, at).some((it) => /^(-\w*x|--export)/.test(it));
  const statement = { word: wordAt(line, node, '', (text) => text), count: 1 };
  return exports ? [{ name, words: [], statement }] : [];
}

/** The `A=1` before a command, in place of one, or after `export` and its kin. */
function assignmentsOf(command: Command, context: ScriptContext) {
  const declares = DECLARERS.includes(command.name?.value ?? '');
  const declared = declares ? command.args.filter(({ text }) => !text.startsWith('-')) : [];
  const whole = wordAt(context.line, command, '', (text) => text);
  const count = (declares ? declared : command.prefix).length;
  const statement = declares || !command.name ? { word: whole, count } : undefined;
  const prefix = command.prefix.filter((part) => part.type === 'Assignment');
  return [...prefix, ...declared].flatMap((node) => {
    const [, quotedName, quotedValue = ''] =
      (node.type === 'Word' && /^(\w+)\+?=(.*)/s.exec(node.value)) || [];
    const name = node.type === 'Assignment' ? node.name : quotedName;
    if (name === undefined) return [];
    const value =
      node.type === 'Assignment' && node.value.type === 'Word'
        ? textsOf(expand(node.value, context)).join(' ')
        : quotedValue;
    const words = [wordAt(context.line, node, node.text, () => undefined)];
    const isPrefixOfDeclarer = declares && !declared.includes(node);
    return [{ name, value, words, statement: isPrefixOfDeclarer ? undefined : statement }];
  });
}
