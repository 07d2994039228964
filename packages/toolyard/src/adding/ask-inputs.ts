import { resolve } from 'node:path';
import { expandHome } from '@toolyard/sdk/node';
import { clearWord } from '../cli/shell-word.js';
import { usageError } from '../cli/usage-error.js';
import type { Input } from './draft.js';
import { secretNameOf } from './given-values.js';
import { remark } from './show-entry.js';

const MAX_TRIES = 3;
const MAX_CHOICES_SHOWN = 20;

/** The person at the terminal. */
export interface Person {
  ask(question: string, hidden?: boolean): Promise<string>;
  tell(text: string): void;
}

/** A required input is asked for. So is an optional secret, without which many servers do little. */
export function isAsked({ isRequired, isSecret, isExpected = false }: Input): boolean {
  return isRequired || isSecret || isExpected;
}

/** Asks until the answer is valid. Gives `undefined` for an optional input that was skipped. */
export async function askFor(input: Input, person: Person): Promise<string | undefined> {
  const { id, description, isRequired, isSecret, default: preset } = input;
  if (description) person.tell(`${id}: ${remark(description)}`);
  const hints = [
    isSecret && 'hidden',
    choicesOf(input),
    preset === undefined
      ? !isRequired && 'Enter to skip'
      : `Enter for ${remark(clearWord(preset))}`,
  ].filter(Boolean);
  const question = `Value of ${id}${hints.length > 0 ? ` (${hints.join('; ')})` : ''}: `;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const answer = (await person.ask(question, isSecret)).trim();
    if (answer === '' && (preset !== undefined || !isRequired)) return undefined;
    const fault = faultOf(input, answer);
    if (!fault) return placed(input, answer);
    person.tell(fault);
  }
  throw usageError(`No valid value was given for ${id}, so nothing was changed.`);
}

/** A value from `--input`, or an error that says what is wrong with it. */
export function checked(input: Input, value: string): string {
  const fault = faultOf(input, value);
  if (fault) throw usageError(fault);
  return placed(input, value);
}

/** The error for inputs that are needed when nobody can be asked. */
export function missingError(inputs: readonly Input[]): Error {
  const lines = inputs.map((input) => {
    const flag = input.isSecret ? `--secret ${secretNameOf(input)}` : `--input ${input.id}=VALUE`;
    const about = [input.description && remark(input.description), choicesOf(input)].filter(
      Boolean,
    );
    return `  ${[flag, ...about].join('  ')}`;
  });
  return usageError(
    `The server needs these values:\n${lines.join('\n')}\nNothing was changed. Give them, or run this on a terminal.`,
  );
}

function faultOf(input: Input, value: string): string | undefined {
  const { id, choices = [], format } = input;
  if (value === '') return `${id} cannot be empty.`;
  if (/^\*{3}$/.test(value))
    return `That is how a hidden value is shown. Give the real value of ${id}.`;
  if (choices.length > 0)
    return choices.includes(value) ? undefined : `${id} must be ${choicesOf(input)}.`;
  if (format === 'number' && !/^-?\d+(?:\.\d+)?$/.test(value)) return `${id} must be a number.`;
  if (format === 'boolean' && !/^(?:true|false)$/.test(value))
    return `${id} must be true or false.`;
  return undefined;
}

/** No shell has expanded `~`, and the server may be started from another folder. */
function placed({ format }: Input, value: string): string {
  const expanded = expandHome(value);
  return format === 'filepath' ? resolve(expanded) : value.startsWith('~/') ? expanded : value;
}

function choicesOf({ choices = [] }: Input): string | undefined {
  const shown = choices.slice(0, MAX_CHOICES_SHOWN).map((choice) => remark(clearWord(choice)));
  return shown.length > 0
    ? `one of ${shown.join(', ')}${choices.length > shown.length ? ', …' : ''}`
    : undefined;
}
