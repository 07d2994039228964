import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { needProgram } from './programs.js';

/** Node cannot open a pseudo-terminal, and Python's standard library can. */
const RELAY = `
import os, pty, sys
size = 'stty cols "$0" rows 50 && exec "$@"'
code = os.waitstatus_to_exitcode(pty.spawn(["sh", "-c", size, *sys.argv[1:]]))
sys.exit(code if code >= 0 else 128 - code)
`;

interface TerminalOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  columns?: number;
}

/** Runs a command in a real pseudo-terminal, at which the test is the person. */
export function inTerminal(
  context: Pick<TestContext, 'skip'>,
  command: readonly string[],
  { cwd, env, columns = 100 }: TerminalOptions = {},
) {
  const python = needProgram(context, 'python3');
  const child = spawn(python, ['-I', '-S', '-c', RELAY, `${columns}`, ...command], {
    cwd,
    env: { ...process.env, TERM: 'xterm-256color', CI: undefined, NO_COLOR: undefined, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  let raw = '';
  let answeredUpTo = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
  });
  const plain = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');
  const type = (keys: string) => void child.stdin.write(keys);
  return {
    /** All that was written so far, with its escape sequences. */
    raw: () => raw,
    /** The same without them. */
    plain,
    type,
    /** Waits for a question that comes after the last one answered, and types a line. */
    async answer(question: string | RegExp, line: string) {
      await expect.poll(() => plain().slice(answeredUpTo)).toMatch(question);
      answeredUpTo = plain().length;
      type(`${line}\r`);
    },
    ended: once(child, 'close').then(([status]) => ({ status, text: plain() })),
  };
}
