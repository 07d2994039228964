import { basename, join, resolve } from 'node:path';
import { trace } from '../files/trace.js';

const INTERPRETER =
  /^(?:node(?:js)?|bun|deno|tsx|ts-node|python[\d.]*|pypy[\d.]*|uv|ruby|perl|php|java|dotnet|(?:ba|da|z)?sh)$/;
const CODE_FILE = /\.(?:[cm]?[jt]sx?|pyz?|rb|pl|php|phar|jar|dll|sh)$/;
const PRELOAD = /^(?:-r|--require|--import|--(?:experimental-)?loader)$/;
const INLINE_CODE = /^(?:-[a-z]*c|-e|-p|--eval|--print)$/;

/** The script, module or package that an interpreter is told to run, and what it loads before. */
export function scriptsOf(program: string, args: readonly string[], cwd: string): string[] {
  if (!INTERPRETER.test(basename(program))) return [];
  const words = args.flatMap((arg) => /^(--[\w-]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  const scripts: string[] = [];
  for (const [index, word] of words.entries()) {
    const before = words[index - 1] ?? '';
    if (INLINE_CODE.test(word)) break;
    if (word.startsWith('-')) continue;
    if (before === '-m') return [...scripts, ...pythonModule(word, cwd)];
    const path = resolve(cwd, word.replace(/^file:\/\//, ''));
    const stats = trace(path)?.stats;
    const isValue = before.startsWith('-');
    const isCode = stats?.isDirectory()
      ? !isValue && ['package.json', '__main__.py'].some((name) => trace(join(path, name)))
      : stats?.isFile() && (CODE_FILE.test(word) || !isValue);
    if (isCode) scripts.push(path);
    // What follows the script is its own, and may name any file of the user's. Others have subcommands.
    if (
      isCode ? !PRELOAD.test(before) : !isValue && !/^(?:run|exec|watch|python[\d.]*)$/.test(word)
    )
      break;
  }
  return scripts;
}

function pythonModule(name: string, cwd: string): string[] {
  const top = /^\w+/.exec(name)?.[0];
  const files = top ? [`${top}.py`, `${top}/__init__.py`, `${top}/__main__.py`] : [];
  return files.map((file) => join(cwd, file)).filter((path) => trace(path));
}
