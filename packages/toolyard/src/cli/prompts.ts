import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { stringifyJson } from '@toolyard/core/json';
import type { Ask } from '@toolyard/guard-access';
import { type Output, printable } from './output.js';

/** Reads one line from the terminal. `hidden` keeps it off the screen. */
export async function prompt(
  question: string,
  signal: AbortSignal,
  hidden = false,
): Promise<string> {
  const output = hidden ? new Writable({ write: (_, __, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  // In raw mode Ctrl-C is a key and not a signal. The end of input answers no more than it does.
  const interrupt = (): boolean => process.emit('SIGINT', 'SIGINT');
  lines.on('SIGINT', interrupt).on('close', interrupt);
  try {
    if (hidden) process.stderr.write(question);
    return await lines.question(question, { signal });
  } finally {
    lines.off('close', interrupt).close();
    if (hidden) process.stderr.write('\n');
  }
}

export async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  return /^y(es)?$/i.test((await prompt(`${printable(question)} [y/N] `, signal)).trim());
}

/** Asks the person at the terminal, about one call at a time. */
export function askOnTerminal(output: Output): Ask {
  let turn: Promise<unknown> = Promise.resolve();
  return ({ tool, args, signal }) => {
    const answer = turn.then(() => {
      output.activity(undefined);
      return confirm(`Call ${tool.name} with ${stringifyJson(args)}?`, signal);
    });
    turn = Promise.allSettled([answer]);
    return answer;
  };
}
