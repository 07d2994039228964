const HEADER_NAME = /^[!#$%&'*+.^_`|~0-9a-z-]+$/i;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
const RESERVED = /^(content-length|transfer-encoding|upgrade|expect|keep-alive|mcp-session-id)$/i;

/** Why a header of this name cannot be given, if it cannot. */
export function headerNameFault(name: string, alsoReserved?: RegExp): string | undefined {
  if (!HEADER_NAME.test(name)) {
    // What follows the bad character may be a value, as in "Authorization: Bearer …".
    const start = /^[\w-]*/.exec(name)?.[0];
    return `The header name that begins "${start}" may hold only letters, digits and -.`;
  }
  const isReserved = RESERVED.test(name) || alsoReserved?.test(name);
  return isReserved ? `The header ${name} is set for you. Remove it.` : undefined;
}

/** Why this value cannot be sent, if it cannot. The value is not quoted. */
export function headerValueFault(name: string, value: string): string | undefined {
  if (HEADER_VALUE.test(value)) return undefined;
  return (
    `The value of the header ${name} has a line break, a control character or a character ` +
    'outside Latin-1, which HTTP cannot carry. Look for one that was pasted in with it.'
  );
}
