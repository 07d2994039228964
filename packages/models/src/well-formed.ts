// Half of a surrogate pair, as a text cut inside an emoji has, makes providers refuse the whole request.

/** What the host is told when halves were replaced. */
export const HALVES_REPLACED = 'half of a surrogate pair was replaced by U+FFFD';

/** The text with U+FFFD for each half of a surrogate pair that stands alone. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}

/** The same for what `JSON.stringify` wrote, in which such a half is an escape. */
export function wellFormedJson(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f][\da-f]{2})/g, (found) =>
    found === '\\\\' ? found : '\ufffd',
  );
}
