import { setDigits } from './digits-table.js';
import { digitsOf } from './exact-number.js';
import { Joiner } from './joiner.js';
import {
  beginsNumber,
  closingQuote,
  endOfNumber,
  isChanged,
  QUOTE,
  SURE_LENGTH,
} from './json-tokens.js';

/** A record costs over 100 bytes, so the text has to pay for each one past the first of them. */
const FREE_RECORDS = 100_000;
const CHARS_PER_RECORD = 32;
/** The only short numbers that parsing can give another value, and not just another spelling. */
const OUT_OF_RANGE = /e[+-]?\d{3}/i;

/**
 * Walks valid JSON beside its parsed value, and gives each object or array a record of the numbers
 * that parsing changed. False if some had to be left out. A long number never is.
 */
export function readDigits(text: string, value: unknown): boolean {
  const most = Math.max(FREE_RECORDS, text.length / CHARS_PER_RECORD);
  const outer: unknown[] = [];
  let holder: unknown = [value];
  /** In an array the item's index. In an object, the place of its key in the text, negated. */
  let place = 0;
  let lastString = 0;
  /** The holder's record, as the members of a JSON text. */
  let record: Joiner | undefined;
  let records = 0;
  let isWhole = true;

  const keyText = () => text.slice(-place, closingQuote(text, -place) + 1);

  function member(): unknown {
    if (place >= 0) return Array.isArray(holder) ? holder[place] : undefined;
    const quoted = keyText();
    const key: string = quoted.includes('\\') ? JSON.parse(quoted) : quoted.slice(1, -1);
    // A key that is given twice leads its first value's text to the data of its last.
    return Object.hasOwn(Object(holder), key) ? Object(holder)[key] : undefined;
  }

  function readNumber(start: number, end: number): void {
    const digits = isChanged(text, start, end) && text.slice(start, end);
    if (!record) {
      if (!digits) return;
      const isPast = records >= most && (records >= 2 * most || !OUT_OF_RANGE.test(digits));
      if (isPast && digits.length <= SURE_LENGTH) {
        isWhole = false;
        return;
      }
      record = new Joiner(',');
      records++;
    }
    // A number that did not change is listed too, in case its key was given before.
    if (place < 0) record.add(`${keyText()}:${digits ? `"${digits}"` : 0}`);
    else if (digits) {
      while (record.count < place) record.add('0');
      record.add(`"${digits}"`);
    }
  }

  function close(): void {
    if (typeof holder === 'object' && holder !== null && (record || digitsOf(holder))) {
      // The parser makes the smallest objects, and strings that do not keep the whole text alive.
      const members = record?.text() ?? '';
      setDigits(holder, JSON.parse(place < 0 ? `{${members}}` : `[${members}]`));
    }
    record = outer.pop() as Joiner | undefined;
    place = outer.pop() as number;
    holder = outer.pop();
  }

  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const char = text[at];
    if (code === QUOTE) {
      lastString = at;
      at = closingQuote(text, at);
    } else if (beginsNumber(code)) {
      const end = endOfNumber(text, at);
      readNumber(at, end);
      at = end - 1;
    } else if (char === ':') place = -lastString;
    else if (char === ',' && place >= 0) place++;
    else if (char === '[' || char === '{') {
      outer.push(holder, place, record);
      holder = member();
      place = 0;
      record = undefined;
    } else if (char === ']' || char === '}') close();
  }
  return isWhole;
}
