import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * Removes the archives that no saved index names. An index is saved before its archives are, so
 * another host's download is safe.
 */
export async function pruneArchives(folder: string): Promise<void> {
  const archives = (await readdir(folder)).filter((name) => /^[0-9a-f]{64}\.tgz$/.test(name));
  // Listed after the archives, and searched as text so that an index of a later version counts too.
  const indexes = (await readdir(folder)).filter((name) => name.endsWith('.json'));
  const texts = await Promise.all(indexes.map((name) => readFile(join(folder, name), 'utf8')));
  const named = new Set(texts.join('\n').match(/[0-9a-f]{64}/g));
  for (const archive of archives) {
    if (!named.has(archive.slice(0, 64))) await rm(join(folder, archive), { force: true });
  }
}
