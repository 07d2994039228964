/** A `data:` URL, or what Python prints for bytes. */
const WRAPPED = /^(?:data:[^,]{0,200};base64,|b'(?=.*'$))/is;
/** How the base64 of each kind of file begins. */
const SIGNATURES = Object.entries({
  'image/png': /^iVBORw0KGg/,
  'image/jpeg': /^\/9j\//,
  'image/gif': /^R0lGOD/,
  'image/webp': /^UklGR.{6}XRUJQ/,
  'audio/wav': /^UklGR.{6}XQVZF/,
  'audio/mpeg': /^SUQz/,
  'audio/ogg': /^T2dnU/,
});

/** Data as padded, standard base64 on one line, or `undefined` if it is no kind of base64. */
export function standardBase64(data: unknown): string | undefined {
  if (typeof data !== 'string') return undefined;
  if (isStandard(data)) return data;
  const bare = data.replace(/\s+/g, '');
  const inner = WRAPPED.test(bare) ? bare.replace(WRAPPED, '').replace(/'$/, '') : bare;
  const digits = inner
    .replace(/={1,4}$/, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  const padded = digits.padEnd(Math.ceil(digits.length / 4) * 4, '=');
  return isStandard(padded) ? padded : undefined;
}

/** The media type that data shows by its first bytes, or names as a `data:` URL. */
export function mediaTypeOf(base64: string, given: unknown): string | undefined {
  const shown = SIGNATURES.find(([, signature]) => signature.test(base64))?.[0];
  return shown ?? /^data:([\w.+-]{1,99}\/[\w.+-]{1,99})/i.exec(String(given))?.[1];
}

/** Decoding is several times faster than a regular expression, and comes out short if it skips anything. */
function isStandard(text: string): boolean {
  const { length } = text;
  if (length % 4 !== 0 || Buffer.byteLength(text) !== length) return false;
  if (text.includes('-') || text.includes('_')) return false;
  const padding = text.endsWith('==') ? 2 : Number(text.endsWith('='));
  return Buffer.from(text, 'base64').length === (length / 4) * 3 - padding;
}
