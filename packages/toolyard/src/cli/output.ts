import { stripVTControlCharacters, styleText } from 'node:util';
import type { Progress } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { logWriter } from '@toolyard/sdk/process';

type Style = Parameters<typeof styleText>[0];

/** Twice what other lines get, so that a flood of those does not crowd out why a command failed. */
const MAX_UNREAD_FOR_ERRORS = 8 * 2 ** 20;

const MAX_WAITING_QUESTIONS = 100;

/** Text from a server must not steer the terminal, nor reverse what follows it. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** The same, on one line. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

/** The same JSON, with the controls and invisible marks that JSON allows written as escapes. */
export function escapeControls(json: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(/[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character.split('').map(escaped).join(''),
  );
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
  /** Hears of each new activity, which on a terminal includes each report of progress. */
  onActivity: (() => void) | undefined;
  #showingActivity = false;
  #questions = 0;
  #turn: Promise<unknown> = Promise.resolve();

  /** Prints a command's result: `value` with `--json`, and else what `render` gives. */
  result(value: unknown, render: () => string): void {
    if (this.json) this.printJson(value);
    else this.print(render());
  }

  printJson(value: unknown): void {
    const json = stringifyJson(value, null, 2);
    this.print(process.stdout.isTTY ? escapeControls(json) : json);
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
    if (text !== undefined) this.onActivity?.();
    if (!stderr.isTTY || (text === undefined ? !this.#showingActivity : this.#questions > 0))
      return;
    const line = oneLine(text ?? '').slice(0, Math.max((stderr.columns || 80) - 1, 10));
    stderr.write(`\r\x1b[2K${paint('dim', line, stderr)}`);
    this.#showingActivity = text !== undefined;
  }

  /** Gives the terminal to one question at a time. No activity is drawn over it. */
  inTurn<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    if (this.#questions >= MAX_WAITING_QUESTIONS)
      return Promise.reject(new Error(`${this.#questions} questions are waiting already.`));
    this.activity(undefined);
    this.#questions++;
    const answer = this.#turn.then(ask).finally(() => this.#questions--);
    this.#turn = Promise.allSettled([answer]);
    return answer;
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
