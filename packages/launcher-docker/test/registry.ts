import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { DockerEngine } from '../../../test-support/docker-engine.js';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';

const TYPE = 'application/vnd.docker';

/** Serves the files of an image, and `/pulled`, as `served:1` on loopback. Resolves with the host. */
export async function serveImage(engine: DockerEngine, image: string): Promise<string> {
  const folder = scratchFolder();
  const archive = join(folder, 'layer.tar');
  const id = await engine.docker('create', image, 'true');
  await engine.docker('export', '-o', archive, id);
  await engine.docker('rm', id);
  writeFileSync(join(folder, 'pulled'), 'from the registry');
  execFileSync('tar', ['-C', folder, '-rf', archive, 'pulled']);

  const blobs = new Map<string, Buffer>();
  const blob = (kind: string, bytes: Buffer) => {
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    blobs.set(`/v2/served/blobs/${digest}`, bytes).set(`/v2/served/manifests/${digest}`, bytes);
    return { mediaType: `${TYPE}.${kind}`, size: bytes.length, digest };
  };
  const json = (value: unknown) => Buffer.from(JSON.stringify(value));
  const layer = readFileSync(archive);
  const rootfs = { type: 'layers', diff_ids: [blob('', layer).digest] };
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const mediaType = `${TYPE}.distribution.manifest.v2+json`;
  const manifest = json({
    schemaVersion: 2,
    mediaType,
    config: blob(
      'container.image.v1+json',
      json({ os: 'linux', architecture, config: {}, rootfs }),
    ),
    layers: [blob('image.rootfs.diff.tar.gzip', gzipSync(layer))],
  });
  blob('', manifest);
  blobs.set('/v2/', json({})).set('/v2/served/manifests/1', manifest);

  const url = await serveOnLoopback((request, response) => {
    const body = blobs.get(request.url ?? '');
    response.writeHead(body ? 200 : 404, { 'content-type': mediaType }).end(body);
  });
  return new URL(url).host;
}
