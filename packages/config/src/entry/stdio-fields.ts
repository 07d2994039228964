import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ExtensionConfig } from '@toolyard/core';
import { rewrite } from '../dialects/references.js';
import { withHome } from '../places.js';
import { EntryFault } from '../problems.js';
import { type CommandLine, readCommand, splitWords } from './command-line.js';
import { type Field, type Fields, readList, readText } from './fields.js';

export const COMMAND_KEYS = ['cmd', 'command'];

/** Reads `cmd`, `args` and `cwd`, and any variables that the command line sets. */
export function stdioFields(fields: Fields): Partial<ExtensionConfig> {
  const { scope } = fields;
  const folder = fields.text(['cwd'], 'setting');
  const cwd = folder && withHome(folder, scope.places.home);
  const command = fields.one(...COMMAND_KEYS);
  const args = fields.one('args');
  const { words, envs } = command ? commandLine(command, fields, cwd) : { words: [], envs: {} };
  const [cmd, ...leading] = words.map((word) => rewrite(word, 'word', scope, command?.tree.line));
  if (!cmd) {
    const key = scope.dialect.variables === 'native' ? 'cmd' : 'command';
    throw new EntryFault(`there is no command. Set "${key}" to the program to run.`);
  }
  const further = args ? argumentsOf(args) : [];
  const assigned = Object.entries(envs).map(([name, value]) => [
    name,
    rewrite(value, 'variable', scope, command?.tree.line),
  ]);
  return {
    cmd: withHome(cmd, scope.places.home),
    args: [...leading, ...further.map((word) => rewrite(word, 'word', scope, args?.tree.line))],
    cwd,
    envs: assigned.length > 0 ? Object.fromEntries(assigned) : undefined,
  };
}

function commandLine(command: Field, { scope }: Fields, cwd = '.'): CommandLine {
  if (command.tree.kind === 'list') return { words: readList(command), envs: {} };
  const isFile = (text: string) => {
    const written = rewrite(text, 'word', scope, command.tree.line);
    const path = resolve(cwd, withHome(written, scope.places.home));
    return existsSync(path) && statSync(path).isFile();
  };
  return readCommand(readText(command), isFile, command.tree.line);
}

function argumentsOf(args: Field): string[] {
  return args.tree.kind === 'scalar' ? splitWords(readText(args), args.tree.line) : readList(args);
}
