import { stripVTControlCharacters, styleText } from 'node:util';
import type { Progress } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { logWriter } from '@toolyard/sdk';

type Style = Parameters<typeof styleText>[0];

/** Twice what other lines get, so that a flood of those does not crowd out why a command failed. */
const MAX_UNREAD_FOR_ERRORS = 8 * 2 ** 20;

/** Text from a server must not steer the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

/** The same, on one line. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

export function paint(
  style: Style,
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return stream.isTTY && stream.hasColors()
    ? styleText(style, text, { validateStream: false })
    : text;
}

/** Results go to stdout; progress, warnings and errors to stderr. */
export class Output {
  json = false;
  readonly interactive = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  /** Writes to stderr as it is, unless too much is unread there. */
  readonly log = logWriter(process.stderr, describeLoss);
  readonly #logError = logWriter(process.stderr, describeLoss, MAX_UNREAD_FOR_ERRORS);
  #showingActivity = false;

  /** Prints a command's result: `value` with `--json`, and else what `render` gives. */
  result(value: unknown, render: () => string): void {
    if (this.json) this.printJson(value);
    else this.print(render());
  }

  printJson(value: unknown): void {
    this.print(stringifyJson(value, null, 2));
  }

  print(text: string): void {
    this.activity(undefined);
    if (text !== '') process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
  }

  note(text: string): void {
    this.#line('', text);
  }

  warn(text: string): void {
    this.#line(paint('yellow', 'warning: ', process.stderr), text);
  }

  error(text: string): void {
    this.#line(paint('red', 'error: ', process.stderr), text, this.#logError);
  }

  /** A bar that is redrawn on a terminal, and a line for each report elsewhere. */
  progress({ progress, total, message = '' }: Progress): void {
    const amount = total ? `${progress}/${total}` : `${progress}`;
    if (!process.stderr.isTTY) {
      this.note(`progress: ${amount} ${oneLine(message)}`.trimEnd());
      return;
    }
    const filled = total ? Math.round(20 * Math.min(1, Math.max(0, progress / total))) : undefined;
    const bar = filled === undefined ? '' : `${'█'.repeat(filled)}${'░'.repeat(20 - filled)} `;
    this.activity(`${bar}${amount} ${message}`);
  }

  /** One line on a terminal that the next output replaces. */
  activity(text: string | undefined): void {
    const { stderr } = process;
    if (!stderr.isTTY || (text === undefined && !this.#showingActivity)) return;
    const line = oneLine(text ?? '').slice(0, Math.max((stderr.columns || 80) - 1, 10));
    stderr.write(`\r\x1b[2K${paint('dim', line, stderr)}`);
    this.#showingActivity = text !== undefined;
  }

  async flush(): Promise<void> {
    const streams = [process.stdout, process.stderr];
    await Promise.all(streams.map((stream) => new Promise((flushed) => stream.write('', flushed))));
  }

  #line(label: string, text: string, write = this.log): void {
    this.activity(undefined);
    write(`${label}${printable(text)}\n`);
  }
}

function describeLoss(dropped: number): string {
  return `warning: ${dropped} lines were dropped here, because standard error was not read.\n`;
}
