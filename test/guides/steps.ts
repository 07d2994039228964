/** A file that the reader is told to save. */
interface FileStep {
  line: number;
  path: string;
  text: string;
}

/** A command that the reader is told to type, with its output if the page shows that. */
export interface CommandStep {
  line: number;
  command: string;
  shown?: string;
}

export type Step = FileStep | CommandStep;

/**
 * What a page tells its reader to do. An `sh` block has a command on each line. A `console` block
 * has commands after `$ `, each followed by its output. Any other block is a file, and the sentence
 * before it ends with "as `PATH`:". A block that is none of these would go untested, so it throws.
 */
export function stepsOf(markdown: string): Step[] {
  return [...markdown.matchAll(/^( *)```(.*)\n([\s\S]*?)^ *```$/gm)].flatMap((match): Step[] => {
    const [, indent, language, text = ''] = match;
    const before = markdown.slice(0, match.index);
    const line = before.split('\n').length;
    if (indent) throw new Error(`Line ${line}: an indented block cannot be run.`);
    if (language === 'sh') return commandsOf(text, line + 1);
    if (language === 'console') return sessionOf(text, line + 1);
    const path = /\bas\s`([^`]+)`:\n\n$/.exec(before)?.[1];
    if (path) return [{ line, path, text }];
    throw new Error(`Line ${line}: this block is not sh or console, and no file is named for it.`);
  });
}

function commandsOf(text: string, firstLine: number): CommandStep[] {
  return text
    .split('\n')
    .flatMap((command, index) => (command ? [{ line: firstLine + index, command }] : []));
}

function sessionOf(text: string, firstLine: number): CommandStep[] {
  if (!text.startsWith('$ ')) throw new Error(`Line ${firstLine}: this output has no command.`);
  return [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map((match) => ({
    line: firstLine + text.slice(0, match.index).split('\n').length - 1,
    command: match[1] ?? '',
    shown: match[2] ?? '',
  }));
}

/**
 * Whether the whole output is what the page shows. `…` stands for any text within its line, and on
 * a line of its own for any number of lines.
 */
export function isAsShown(output: string, shown: string): boolean {
  const lines = shown
    .trimEnd()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .split('\n')
    .map((line) => (line === '…' ? '(?:.*\n)*' : `${line.replaceAll('…', '.*')}\n`));
  return new RegExp(`^${lines.join('')}$`).test(`${output.trimEnd()}\n`);
}
