import { parseJson, stringifyJson } from '@toolyard/core/json';

const SEPARATOR = /[\u2028\u2029]/;

/** A message or batch as one line of JSON, without a line end. Throws if it cannot be JSON. */
export function encodeMessage(message: object): string {
  const text = stringifyJson(message);
  // Legal in JSON, but some readers, such as Node 24's readline, take them for line ends.
  if (!SEPARATOR.test(text)) return text;
  return text.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

/** The value of a message's text, whose shape the caller must check, or `undefined` if it is not JSON. */
export function decodeMessage(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a secret.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
