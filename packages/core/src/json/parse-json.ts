import type { JsonObject } from '../contract/index.js';
import { setDigits } from './exact-number.js';

const QUOTE = 0x22;
const MINUS = 0x2d;
const DOT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const BACKSLASH = 0x5c;
/** A double tells apart all decimals of up to 15 digits. */
const SURE_LENGTH = 15;
const MOST_PIECES = 4096;
/** How each number that may change begins. It also matches inside strings, which only costs a look. */
const SUSPECT = /[:,[]\s*(?:-0|-?\d+[.eE]|-?\d{16})/;
/** Up to this length the pattern is faster than skipping the strings one by one. */
const SHORT_TEXT = 2048;

/**
 * `JSON.parse`, with the same values and errors, that also remembers the digits of each number in an
 * object or array which JavaScript would write differently.
 */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (text.length <= SHORT_TEXT && !SUSPECT.test(text)) return value;
  const quoted = quoteChangedNumbers(text);
  if (quoted === undefined) return value;
  // The two trees differ only where the first has a number and the second its digits.
  const pairs: unknown[] = [value, JSON.parse(quoted)];
  while (pairs.length > 0) {
    const twin = pairs.pop() as JsonObject;
    const holder = pairs.pop() as JsonObject;
    if (typeof holder !== 'object' || holder === null) continue;
    let differs = false;
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const member = holder[key];
      const digits = twin[key];
      if (typeof member === 'object') pairs.push(member, digits);
      if (typeof member === 'number' && member !== digits) differs = true;
      else twin[key] = undefined;
    }
    // Emptied of all else, the twin serves as the record, which spares making one for each object.
    if (differs) setDigits(holder, twin);
  }
  return value;
}

/** Valid JSON with quotes round each number that parsing changes, or `undefined` if it has none. */
function quoteChangedNumbers(text: string): string | undefined {
  let quoted = '';
  const pieces: string[] = [];
  let copied = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === MINUS || isDigit(code)) {
      const end = endOfNumber(text, at);
      if (isChanged(text, at, end)) {
        pieces.push(text.slice(copied, at), text.slice(at, end));
        copied = end;
        // A million small strings would take many times the memory of their text.
        if (pieces.length > MOST_PIECES) quoted += `${pieces.splice(0).join('"')}"`;
      }
      at = end;
    }
  }
  return copied === 0 ? undefined : quoted + [...pieces, text.slice(copied)].join('"');
}

/** Strings are most of a large message, and `indexOf` passes over them far faster than a loop. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (isEscaped(text, at)) {
    // JSON inside a string has a quote every few characters, of which nearly all follow one backslash.
    const candidate = /[^\\]"|\\\\"/g;
    candidate.lastIndex = at;
    candidate.test(text);
    at = candidate.lastIndex - 1;
  }
  return at;
}

function isEscaped(text: string, at: number): boolean {
  let before = at - 1;
  while (text.charCodeAt(before) === BACKSLASH) before--;
  return (at - before) % 2 === 0;
}

function endOfNumber(text: string, start: number): number {
  let at = start + 1;
  // In valid JSON a number ends at a comma, white space or a closing bracket.
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x2c || code <= 0x20 || code === 0x5d || code === 0x7d) break;
  }
  return at;
}

function isChanged(text: string, start: number, end: number): boolean {
  if (end - start <= SURE_LENGTH && isUsual(text, start, end)) return false;
  const digits = text.slice(start, end);
  return JSON.stringify(Number(digits)) !== digits;
}

/** Spares converting the short numbers that have no exponent, no padding zero and are not tiny or -0. */
function isUsual(text: string, start: number, end: number): boolean {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let hasFraction = false;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === DOT) hasFraction = true;
    else if (!isDigit(code)) return false;
  }
  if (!hasFraction) return first === start || text.charCodeAt(first) !== ZERO;
  return text.charCodeAt(end - 1) !== ZERO && !text.startsWith('0.000000', first);
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}
