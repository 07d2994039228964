import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { stringifyJson } from '@toolyard/core/json';
import type { Ask } from '@toolyard/guard-access';
import { escapeControls, type Output, printable } from './output.js';

const CTRL_C = '\x03';
/** Input that never pauses must not keep the question from being asked. */
const MAX_DISCARDED_READS = 1000;

/** In raw mode Ctrl-C is a key and not a signal. */
function interrupt(): void {
  process.emit('SIGINT', 'SIGINT');
}

/** Reads one line from the terminal. `hidden` keeps it off the screen. */
export async function prompt(
  question: string,
  signal: AbortSignal,
  hidden = false,
): Promise<string> {
  const line = await readLine(question, signal, hidden);
  if (line !== undefined) return line;
  // The end of input answers no more than Ctrl-C does.
  interrupt();
  throw signal.reason ?? new Error('The input has ended.');
}

/** The same, but Ctrl-D gives `undefined` and the command goes on. */
export async function readLine(
  question: string,
  signal: AbortSignal,
  hidden = false,
): Promise<string | undefined> {
  // A secret may be piped through a remote terminal, and so be there before its prompt.
  if (!hidden) await discardEarlyKeys();
  signal.throwIfAborted();
  const output = hidden ? new Writable({ write: (_, __, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  let line: string | undefined;
  try {
    const ended = new Promise<undefined>((resolve) => lines.on('close', () => resolve(undefined)));
    lines.on('SIGINT', interrupt);
    if (hidden) process.stderr.write(question);
    const answered = lines.question(question, { signal }).catch((error) => {
      // Newer versions of Node reject at Ctrl-D.
      if (signal.aborted || error.name !== 'AbortError') throw error;
      return undefined;
    });
    line = await Promise.race([answered, ended]);
    return line;
  } finally {
    lines.close();
    if (hidden || (line === undefined && !signal.aborted)) process.stderr.write('\n');
  }
}

/** Keys that were typed before a question was shown are not its answer. */
async function discardEarlyKeys(): Promise<void> {
  const { stdin } = process;
  if (!stdin.isTTY) return;
  let reads = 0;
  const discard = (keys: Buffer | string): void => {
    reads++;
    if (keys.includes(CTRL_C)) interrupt();
  };
  // Only in raw mode does the terminal hand over a line that has not been ended.
  stdin.setRawMode(true).on('data', discard).resume();
  for (let before = -1; reads > before && reads < MAX_DISCARDED_READS; ) {
    before = reads;
    // Between two turns of the event loop, Node reads whatever is waiting.
    await nextTurn();
    await nextTurn();
  }
  stdin.off('data', discard).pause().setRawMode(false);
}

export async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  return /^y(es)?$/i.test((await prompt(`${printable(question)} [y/N] `, signal)).trim());
}

/** Asks the person at the terminal, about one call at a time. */
export function askOnTerminal(output: Output): Ask {
  return ({ tool, args, signal }) =>
    output.inTurn(() =>
      confirm(`Call ${tool.name} with ${escapeControls(stringifyJson(args))}?`, signal),
    );
}
