const ESCAPE = /\\(u[\da-fA-F]{4}|["\\/bfnrt])/g;

/**
 * Masks text that may hold JSON, and JSON in its strings, `depth` levels deep. A secret may be written
 * there with any escapes. If one is, the text comes back with its escapes read, and is no longer JSON.
 */
export function maskJsonText(text: string, mask: (text: string) => string, depth = 4): string {
  const masked = mask(text);
  if (!depth || !masked.includes('\\')) return masked;
  const plain = masked.replace(ESCAPE, (found) => JSON.parse(`"${found}"`));
  const deeper = maskJsonText(plain, mask, depth - 1);
  return deeper === plain ? masked : deeper;
}
