import { posix } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { MANIFEST_FILES } from '../manifest/manifest.js';
import { type Files, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES } from './plugin-package.js';

/** Reads the plain files of a gzipped tar into memory, from the folder that has the manifest. */
export async function unpack(archive: Uint8Array): Promise<Files> {
  const tar = await promisify(gunzip)(archive, { maxOutputLength: MAX_PACKAGE_BYTES });
  const { Parser } = await import('tar');
  const files = new Map<string, Uint8Array>();
  await new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      filter: (_, entry) => 'type' in entry && /^(Old|Contiguous)?File$/.test(entry.type),
      onReadEntry(entry) {
        const chunks: Uint8Array[] = [];
        entry.on('end', () => files.set(posix.normalize(entry.path), Buffer.concat(chunks)));
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    });
    parser.on('error', reject).on('end', resolve).end(tar);
  });
  if (files.size > MAX_PACKAGE_FILES) throw new Error(`it has over ${MAX_PACKAGE_FILES} files`);
  if (MANIFEST_FILES.some((name) => files.has(name))) return files;
  return new Map([...files].map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), bytes]));
}
