/** A file name for any key, of fixed length and the same on every file system. */
export function keyName(key: string): string {
  // Loaded on first use, because importing node:crypto slows the start of every host.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return createHash('sha256').update(key).digest('hex').slice(0, 40);
}
