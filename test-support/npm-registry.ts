import { createHash } from 'node:crypto';
import { type Files, tarball } from './archives.js';
import { LONG_AGO, type RegistryOptions, serveRegistry } from './loopback-registry.js';

/** One version of an invented package. The one published last is `latest`, unless it has a `tag`. */
export interface NpmPackage {
  name: string;
  /** Default 1.0.0. */
  version?: string;
  dependencies?: Record<string, string>;
  /** Default: in 2020. */
  published?: Date | string;
  tag?: string;
  /** The JavaScript of each command, by its name. Each is stored as `bin/NAME.js`, with a shebang. */
  bins?: Record<string, string>;
  /** Other files. Default: an `index.js` that exports `NAME@VERSION`. */
  files?: Files;
  /** Gives it a `postinstall` script that writes this file. A relative path is in the package. */
  installMarker?: string;
  /** More of package.json, such as `optionalDependencies`, `os` or `type`. */
  manifest?: Record<string, unknown>;
}

/** A registry on loopback that the real npm accepts. Give npm `environment` and a cache of its own. */
export async function startNpmRegistry(
  packages: readonly NpmPackage[],
  options: RegistryOptions = {},
) {
  const releases = new Map<string, Release>();
  const publish = (...more: NpmPackage[]) => {
    for (const release of more.map(releaseOf)) releases.set(release.path, release);
  };
  publish(...packages);
  const registry = await serveRegistry((path) => {
    const release = releases.get(path);
    if (release) return { type: 'application/octet-stream', body: release.bytes };
    const versions = [...releases.values()].filter(({ name }) => path === `/${name}`);
    if (versions.length === 0) return undefined;
    return { type: 'application/json', body: JSON.stringify(packument(versions, registry.origin)) };
  }, options);
  const url: string = `${registry.origin}/`;
  return Object.assign(registry, {
    url,
    /** Points npm here, and keeps it from retrying or asking for anything but packages. */
    environment: {
      npm_config_registry: url,
      npm_config_fetch_retries: '0',
      npm_config_audit: 'false',
      npm_config_fund: 'false',
      npm_config_update_notifier: 'false',
    },
    /** Adds versions. One that is there is replaced, together with its listed hash. */
    publish,
    /** Serves other bytes for a version, and goes on listing the old hash. */
    tamper(name: string, version = '1.0.0') {
      const release = releases.get(pathOf(name, version));
      if (!release) throw new Error(`${name}@${version} was not published.`);
      release.bytes = tarball({ ...release.files, 'package/tampered.txt': 'tampered' });
    },
  });
}

type Release = ReturnType<typeof releaseOf>;

function releaseOf(given: NpmPackage) {
  const { name, version = '1.0.0', dependencies, bins = {}, installMarker, tag = 'latest' } = given;
  const commands = Object.keys(bins).map((bin) => [bin, `bin/${bin}.js`]);
  const manifest = {
    name,
    version,
    dependencies,
    ...(commands.length > 0 && { bin: Object.fromEntries(commands) }),
    ...(installMarker && { scripts: { postinstall: 'node install.cjs' } }),
    ...given.manifest,
  };
  const contents: Files = {
    'package.json': JSON.stringify(manifest),
    ...(given.files ?? { 'index.js': `module.exports = '${name}@${version}';\n` }),
  };
  for (const [bin, code] of Object.entries(bins)) {
    contents[`bin/${bin}.js`] = `#!/usr/bin/env node\n${code}\n`;
  }
  if (installMarker) {
    contents['install.cjs'] =
      `require('node:fs').writeFileSync(${JSON.stringify(installMarker)}, 'ran');\n`;
  }
  const files: Files = Object.fromEntries(
    Object.entries(contents).map(([path, text]) => [`package/${path}`, text]),
  );
  const bytes = tarball(files);
  return {
    name,
    version,
    tag,
    files,
    bytes,
    path: pathOf(name, version),
    published: new Date(given.published ?? LONG_AGO).toISOString(),
    manifest: { ...manifest, ...(installMarker && { hasInstallScript: true }) },
    hashes: {
      integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}`,
      shasum: createHash('sha1').update(bytes).digest('hex'),
    },
  };
}

function pathOf(name: string, version: string): string {
  return `/${name}/-/${name.split('/').at(-1)}-${version}.tgz`;
}

function packument(releases: readonly Release[], origin: string) {
  return {
    name: releases[0]?.name,
    'dist-tags': Object.fromEntries(releases.map(({ tag, version }) => [tag, version])),
    time: Object.fromEntries(releases.map(({ version, published }) => [version, published])),
    versions: Object.fromEntries(
      releases.map(({ version, manifest, hashes, path }) => [
        version,
        { ...manifest, dist: { ...hashes, tarball: `${origin}${path}` } },
      ]),
    ),
  };
}
