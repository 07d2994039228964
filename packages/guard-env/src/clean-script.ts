import type { Assignment, Command, SyntaxNode, Word } from 'unbash';

/** Judges the variables that one launch sets. */
export interface Screen {
  blocks(name: string): boolean;
  /** Whether this one is blocked; if so, it is noted in `dropped`. */
  drops(name: string): boolean;
  readonly dropped: readonly string[];
  /** Refuses the launch, because the command would not mean the same once rewritten. */
  cannotDrop(name: string): never;
}

type CleanWords = (words: readonly string[], screen: Screen) => Promise<(string | undefined)[]>;

interface Edit {
  node: { pos: number; end: number };
  text: string;
}

const MAX_LENGTH = 65_536;
const MAX_OPENINGS = 200;
const DECLARERS = ['export', 'declare', 'typeset', 'readonly', 'local'];

/** Cuts blocked assignments out of a shell script, and leaves every other character as it is. */
export async function cleanScript(
  script: string,
  screen: Screen,
  cleanWords: CleanWords,
): Promise<string> {
  // The parser is slow on deep nesting, so it is spared the scripts that name nothing blocked.
  const assigned = script.replace(/['"\\]/g, '').match(/[\w@:-]+(\+?=)?/g) ?? [];
  const suspect = assigned
    .filter((word) => word.endsWith('='))
    .map((word) => word.replace(/^-[iv]*S|\+?=$/g, ''))
    .find(screen.blocks);
  if (suspect === undefined) return script;
  if (script.length > MAX_LENGTH || script.split(/[({]/).length > MAX_OPENINGS) {
    screen.cannotDrop(suspect);
  }
  const { parse, forEachChild } = await import('unbash');
  const edits: Edit[] = [];
  const queue: { node: SyntaxNode; placed: boolean }[] = [{ node: parse(script), placed: true }];
  for (const { node, placed } of queue) {
    if (node.type === 'Command') {
      const found = await editsOf(node, screen, cleanWords);
      if (found.length > 0 && !placed) screen.cannotDrop(screen.dropped.at(-1) ?? '');
      edits.push(...found);
    }
    // Inside backticks with escapes, positions count in a decoded copy and not in the script.
    const decoded = node.type === 'Script' && node.source !== undefined;
    forEachChild(node, (child) => void queue.push({ node: child, placed: placed && !decoded }));
  }
  let cleaned = '';
  let from = 0;
  for (const { node, text } of edits.sort((a, b) => a.node.pos - b.node.pos)) {
    if (node.pos < from) continue;
    cleaned += script.slice(from, node.pos) + text;
    from = node.end;
  }
  return cleaned + script.slice(from);
}

async function editsOf(command: Command, screen: Screen, cleanWords: CleanWords): Promise<Edit[]> {
  const cut = (nodes: readonly Edit['node'][]) => nodes.map((node) => ({ node, text: '' }));
  const prefix = command.prefix.filter((it) => it.type === 'Assignment' && screen.drops(it.name));
  const nothing = [{ node: command, text: ':' }];
  if (!command.name) {
    return prefix.length > 0 && prefix.length === command.prefix.length ? nothing : cut(prefix);
  }
  if (DECLARERS.includes(command.name.value)) {
    const named = command.args.filter((arg) => !arg.text.startsWith('-'));
    const blocked = named.filter((arg) => {
      const name = /^(\w+)\+?=/.exec(wordOf(arg))?.[1];
      return name !== undefined && screen.drops(name);
    });
    // With nothing left to declare, `export` would print every variable.
    const emptied = blocked.length > 0 && blocked.length === named.length;
    return emptied ? nothing : cut([...prefix, ...blocked]);
  }
  const words = [command.name, ...command.args];
  const cleaned = await cleanWords(words.map(wordOf), screen);
  const changes = words.flatMap((node, index): Edit[] => {
    const word = cleaned[index];
    if (word === wordOf(node)) return [];
    if (word === undefined) return cut([node]);
    // Quoting it anew would keep this shell from expanding what it holds.
    if (/[$`]/.test(word) && !/^'[^']*'$/.test(node.text)) {
      screen.cannotDrop(screen.dropped.at(-1) ?? '');
    }
    return [{ node, text: `'${word.replaceAll("'", `'\\''`)}'` }];
  });
  return [...cut(prefix), ...changes];
}

function wordOf(node: Word | Assignment): string {
  return node.type === 'Word' ? node.value : node.text;
}
