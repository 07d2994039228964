import { posix } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { lazyImport } from '@toolyard/sdk';
import { MANIFEST_FILES } from '../manifest/manifest.js';
import { type Files, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES } from './plugin-package.js';

const loadTar = lazyImport(() => import('tar'));

/** The first bytes of gzip and of Zstandard, which the parser would expand past the limit. */
const COMPRESSED = /^(1f8b|28b52ffd)/;

/** Reads the files of a gzipped tar into memory, from the folder that has the manifest. */
export async function unpack(archive: Uint8Array): Promise<Files> {
  const tar = await promisify(gunzip)(archive, { maxOutputLength: MAX_PACKAGE_BYTES }).catch(
    (cause) => {
      const large = cause instanceof RangeError;
      throw new Error(large ? 'it holds more than 64 MiB' : 'it is not a whole gzipped tar', {
        cause,
      });
    },
  );
  if (COMPRESSED.test(tar.toString('hex', 0, 4))) throw new Error('it is compressed twice');
  const files = await filesOf(tar);
  if (files.size > MAX_PACKAGE_FILES) throw new Error(`it has over ${MAX_PACKAGE_FILES} files`);
  // Hard links make many files of one.
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  if (bytes > MAX_PACKAGE_BYTES) throw new Error('it holds more than 64 MiB');
  return fromManifestFolder(files);
}

async function filesOf(tar: Buffer): Promise<Files> {
  const { Parser } = await loadTar();
  const files = new Map<string, Uint8Array>();
  await new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      filter: (_, entry) => 'type' in entry && /^((Old|Contiguous)?File|Link)$/.test(entry.type),
      onReadEntry(entry) {
        const chunks: Uint8Array[] = [];
        entry.on('end', () => {
          // Package managers share files by hard links, and tar then stores each only once.
          const linked = entry.type === 'Link';
          const content = linked
            ? files.get(posix.normalize(entry.linkpath ?? ''))
            : Buffer.concat(chunks);
          if (content) files.set(posix.normalize(entry.path), content);
        });
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    });
    parser.on('error', reject).on('end', resolve).end(tar);
  });
  return files;
}

function fromManifestFolder(files: Files): Files {
  if (MANIFEST_FILES.some((name) => files.has(name))) return files;
  const folders = [...files.keys()]
    .map((path) => path.split('/'))
    .filter(([, name = '', deeper]) => MANIFEST_FILES.includes(name) && deeper === undefined)
    .map(([folder]) => `${folder}/`);
  const [folder = ''] = folders;
  if (new Set(folders).size > 1)
    throw new Error('it holds several plugins. Make an archive of each');
  const own = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(own.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}
