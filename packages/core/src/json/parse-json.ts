import { beginsNumber, closingQuote, endOfNumber, isChanged, QUOTE } from './json-tokens.js';
import { readDigits } from './read-digits.js';

/** How each number that may change begins. It also matches inside strings, which only costs a look. */
const SUSPECT = /[:,[]\s*(?:-0|-?\d+[.eE]|-?\d{16})/;
/** Up to this length the pattern is faster than skipping the strings one by one. */
const SHORT_TEXT = 2048;
const SAMPLE = 256;

/**
 * `JSON.parse`, with the same values and errors, that also remembers the digits of each number in an
 * object or array which JavaScript would write differently. `onInexact` is called if short numbers
 * such as `1.0` stand in so many small objects or arrays that not all could be remembered.
 */
export function parseJson(text: string, options?: { onInexact?: () => void }): unknown {
  const value: unknown = JSON.parse(text);
  if ((text.length <= SHORT_TEXT || hasManyMembers(text)) && !SUSPECT.test(text)) return value;
  if (hasChangedNumber(text) && !readDigits(text, value)) options?.onInexact?.();
  return value;
}

/** Judges by the middle. Where strings are short, as in a list of tools, there is little to skip. */
function hasManyMembers(text: string): boolean {
  const middle = text.length >> 1;
  return /\w":/.test(text.slice(middle, middle + SAMPLE));
}

function hasChangedNumber(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (beginsNumber(code)) {
      const end = endOfNumber(text, at);
      if (isChanged(text, at, end)) return true;
      at = end;
    }
  }
  return false;
}
