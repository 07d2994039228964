/**
 * Eight hex digits of FNV-1a over UTF-16 units, with a final mix. Public names and saved lists
 * depend on it, so it must never change. It is not a cryptographic hash.
 */
export function shortHash(text: string, seed = 0): string {
  let hash = 0x811c9dc5 ^ seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0).toString(16).padStart(8, '0');
}
