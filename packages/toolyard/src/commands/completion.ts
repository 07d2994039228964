import type { Command } from 'commander';
import type { Session } from '../cli/session.js';
import type { KnownNames } from '../completion/known-names.js';
import { SHELLS, type ShellName } from '../completion/shells.js';
import { splitLine } from '../completion/split-line.js';
import { suggest } from '../completion/suggest.js';

export function completion({ output }: Session, shell: ShellName): void {
  const { script } = SHELLS[shell];
  output.result({ shell, script }, () => script);
}

/** What a script of `completion` runs at each Tab. */
export async function complete(
  { output }: Session,
  program: Command,
  shell: ShellName,
  text: string,
  replaced = '',
): Promise<void> {
  const line = splitLine(text);
  const { words, files } = await suggest(program, line, namesIfReadable);
  const replies = words.map((word) => SHELLS[shell].reply(word, line, replaced));
  output.print([files ? 'files' : 'words', ...replies].join('\n'));
}

async function namesIfReadable(configs: readonly string[]): Promise<KnownNames> {
  const { knownNames } = await import('../completion/known-names.js');
  // Tab is no place for an error. The command itself will say what is wrong with the config.
  return knownNames(configs).catch(() => ({ extensions: [], tools: [] }));
}
