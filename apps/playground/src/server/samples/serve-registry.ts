import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import * as z from 'zod';
import { bindLoopback, closeServer } from '../http/loopback.js';
import { samplePath } from './paths.js';

const FOLDER = samplePath('registry');
const manifestSchema = z.looseObject({ version: z.string() });

/** An npm registry on loopback, with the invented packages of `samples/registry`. */
export interface SampleRegistry {
  url: string;
  /** The package for which it serves other bytes than those whose hash it lists. */
  tampered?: string;
  /** It may be called again. */
  close(): Promise<void>;
}

/** Starts the registry. A package is packed when npm first asks for it. */
export async function serveRegistry(): Promise<SampleRegistry> {
  const names = await readdir(FOLDER);
  const archives = new Map<string, Promise<Buffer>>();

  async function answer(name: string, isArchive: boolean): Promise<Buffer | string> {
    if (isArchive && name === registry.tampered) return pack(`${name}/package.json`);
    const archive = archives.get(name) ?? pack(name);
    archives.set(name, archive);
    if (isArchive) return archive;
    const hash = createHash('sha512').update(await archive);
    const text = await readFile(`${FOLDER}/${name}/package.json`, 'utf8');
    const manifest = manifestSchema.parse(JSON.parse(text));
    const { version } = manifest;
    const dist = {
      tarball: `${registry.url}${name}/-/${name}-${version}.tgz`,
      integrity: `sha512-${hash.digest('base64')}`,
    };
    const versions = { [version]: { ...manifest, dist } };
    return JSON.stringify({ name, 'dist-tags': { latest: version }, versions });
  }

  const server = createServer(({ url = '' }, response) => {
    const [, name = '', ...rest] = url.split('/');
    if (!names.includes(name)) return response.writeHead(404).end();
    return answer(name, rest.length > 0).then(
      (body) => response.end(body),
      (error) => response.destroy(error),
    );
  });
  const registry: SampleRegistry = {
    url: `http://127.0.0.1:${await bindLoopback(server, 0)}/`,
    close: async () => (server.listening ? closeServer(server) : undefined),
  };
  return registry;
}

/** npm takes an archive's top folder for the package, whatever its name. */
async function pack(path: string): Promise<Buffer> {
  const { create } = await import('tar');
  return create({ cwd: FOLDER, gzip: true, portable: true }, [path]).concat();
}
