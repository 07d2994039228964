export const QUOTE = 0x22;
const MINUS = 0x2d;
const DOT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const BACKSLASH = 0x5c;
/** A double tells apart all decimals of up to 15 digits. */
export const SURE_LENGTH = 15;

export function beginsNumber(code: number): boolean {
  return code === MINUS || isDigit(code);
}

/** Strings are most of a large message, and `indexOf` passes over them far faster than a loop. */
export function closingQuote(text: string, opening: number): number {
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

export function endOfNumber(text: string, start: number): number {
  let at = start + 1;
  // In valid JSON a number ends at a comma, white space or a closing bracket.
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x2c || code <= 0x20 || code === 0x5d || code === 0x7d) break;
  }
  return at;
}

export function isChanged(text: string, start: number, end: number): boolean {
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
