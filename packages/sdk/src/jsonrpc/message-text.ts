import { parseJson, stringifyJson } from '@toolyard/core/json';

const SEPARATOR = /[\u2028\u2029]/;
const INEXACT =
  'A message has numbers such as 1.0 in too many small arrays or objects for all to be passed on as written. Send fewer at a time.';

/** A message or batch as one line of JSON, without a line end. Throws if it cannot be JSON. */
export function encodeMessage(message: object): string {
  const text = stringifyJson(message);
  // Legal in JSON, but some readers, such as Node 24's readline, take them for line ends.
  if (!SEPARATOR.test(text)) return text;
  return text.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

/**
 * The value of a message's text, whose shape the caller must check, or `undefined` if it is not JSON.
 * `onInexact` is told, in a sentence, if the digits of some of its numbers could not be kept.
 */
export function decodeMessage(text: string, onInexact?: (problem: string) => void): unknown {
  try {
    return parseJson(text, onInexact && { onInexact: () => onInexact(INEXACT) });
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
