import { createHash } from 'node:crypto';
import { type Files, tarball, zip } from './archives.js';
import { LONG_AGO, type RegistryOptions, serveRegistry } from './loopback-registry.js';

/** One version of an invented project. Its module is its name in lower case, with underscores. */
export interface PypiPackage {
  name: string;
  /** Default 1.0.0. */
  version?: string;
  /** Requirements, such as `other>=1` or `other; sys_platform == "win32"`. */
  dependencies?: string[];
  /** Default: in 2020. */
  published?: Date | string;
  requiresPython?: string;
  /** The Python of each command, by its name. It runs as a module of the package. */
  bins?: Record<string, string>;
  /** Other files of the wheel. Default: an `__init__.py` that sets `VERSION`. */
  files?: Files;
  /** A wheel is served for each. Default `py3-none-any`. */
  tags?: string[];
  /** Serves a source package in place of wheels. Loading its build backend writes this file. */
  buildMarker?: string;
}

/** An index on loopback that the real uv accepts. Give uv `environment` and a cache of its own. */
export async function startPypiIndex(
  packages: readonly PypiPackage[],
  options: RegistryOptions = {},
) {
  const served = new Map<string, Distribution>();
  const publish = (...more: PypiPackage[]) => {
    for (const file of more.flatMap(distributionsOf)) served.set(`/files/${file.filename}`, file);
  };
  publish(...packages);
  const filesOf = (name: string) =>
    [...served.values()].filter(({ project }) => project === normalised(name));
  const index = await serveRegistry((path) => {
    const file = served.get(path.replace(/\.metadata$/, ''));
    const body = path.endsWith('.metadata') ? file?.metadata : file?.bytes;
    if (body) return { type: 'application/octet-stream', body };
    const files = filesOf(/^\/simple\/([^/]+)\/?$/.exec(path)?.[1] ?? '');
    if (files.length === 0) return undefined;
    const page = {
      meta: { 'api-version': '1.1' },
      name: files[0]?.project,
      versions: [...new Set(files.map(({ version }) => version))],
      files: files.map((it) => ({ ...it.listing, url: `${index.origin}/files/${it.filename}` })),
    };
    return { type: 'application/vnd.pypi.simple.v1+json', body: JSON.stringify(page) };
  }, options);
  const url: string = `${index.origin}/simple/`;
  return Object.assign(index, {
    url,
    /** Points uv here, and keeps it from retrying or downloading an interpreter. */
    environment: { UV_DEFAULT_INDEX: url, UV_HTTP_RETRIES: '0', UV_PYTHON_DOWNLOADS: 'never' },
    /** Adds versions. A file that is there is replaced, together with its listed hash. */
    publish,
    /** Serves other bytes for the files of a version, and goes on listing the old hashes. */
    tamper(name: string, version = '1.0.0') {
      const files = filesOf(name).filter((file) => file.version === version);
      if (files.length === 0) throw new Error(`${name}==${version} was not published.`);
      for (const file of files) file.bytes = file.tampered();
    },
  });
}

interface Distribution {
  project: string;
  version: string;
  filename: string;
  bytes: Buffer;
  /** Served beside a wheel, as PyPI does. */
  metadata?: string;
  listing: Record<string, unknown>;
  tampered(): Buffer;
}

function distributionsOf(given: PypiPackage): Distribution[] {
  const { name, version = '1.0.0', tags = ['py3-none-any'], buildMarker } = given;
  const stem = `${moduleOf(name)}-${version}`;
  const describe = (filename: string, build: (extra: Files) => Buffer, metadata?: string) => {
    const bytes = build({});
    const listing = {
      filename,
      size: bytes.length,
      hashes: { sha256: sha256(bytes, 'hex') },
      'upload-time': new Date(given.published ?? LONG_AGO).toISOString(),
      'requires-python': given.requiresPython,
      'core-metadata': metadata ? { sha256: sha256(metadata, 'hex') } : false,
    };
    const tampered = () => build({ [`${moduleOf(name)}/tampered.txt`]: 'tampered' });
    return { project: normalised(name), version, filename, bytes, metadata, listing, tampered };
  };
  if (buildMarker === undefined) {
    return tags.map((tag) =>
      describe(`${stem}-${tag}.whl`, (extra) => wheel(given, tag, extra), metadataOf(given)),
    );
  }
  const built = `${stem}-py3-none-any.whl`;
  const source = (extra: Files) =>
    tarball({
      [`${stem}/pyproject.toml`]:
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
      [`${stem}/PKG-INFO`]: metadataOf(given),
      [`${stem}/backend.py`]: `import base64, pathlib
pathlib.Path(${JSON.stringify(buildMarker)}).write_text("ran")
def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    content = base64.b64decode("${wheel(given, 'py3-none-any', extra).toString('base64')}")
    pathlib.Path(wheel_directory, "${built}").write_bytes(content)
    return "${built}"
`,
    });
  return [describe(`${stem}.tar.gz`, source)];
}

function wheel(given: PypiPackage, tag: string, extra: Files): Buffer {
  const { name, version = '1.0.0', bins = {} } = given;
  const module = moduleOf(name);
  const info = `${module}-${version}.dist-info`;
  const files: Files = {
    [`${module}/__init__.py`]: `VERSION = "${version}"\n`,
    ...given.files,
    ...extra,
    [`${info}/METADATA`]: metadataOf(given),
    [`${info}/WHEEL`]: `Wheel-Version: 1.0\nGenerator: test\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
  };
  const scripts = Object.entries(bins).map(([bin, code]) => {
    files[`${module}/bin_${moduleOf(bin)}.py`] = `${code}\n\ndef _done():\n    pass\n`;
    return `${bin} = ${module}.bin_${moduleOf(bin)}:_done\n`;
  });
  if (scripts.length > 0)
    files[`${info}/entry_points.txt`] = `[console_scripts]\n${scripts.join('')}`;
  const record = Object.entries(files).map(
    ([path, text]) => `${path},sha256=${sha256(text, 'base64url')},${Buffer.byteLength(text)}\n`,
  );
  return zip({ ...files, [`${info}/RECORD`]: `${record.join('')}${info}/RECORD,,\n` });
}

/** Before version 2.2, what a source package says here is not trusted, so resolving it needs a build. */
function metadataOf({ name, version = '1.0.0', dependencies = [], requiresPython }: PypiPackage) {
  const extras = dependencies.flatMap((it) => /extra\s*==\s*["'](.+?)["']/.exec(it)?.[1] ?? []);
  return [
    'Metadata-Version: 2.1',
    `Name: ${name}`,
    `Version: ${version}`,
    ...(requiresPython ? [`Requires-Python: ${requiresPython}`] : []),
    ...[...new Set(extras)].map((extra) => `Provides-Extra: ${extra}`),
    ...dependencies.map((requirement) => `Requires-Dist: ${requirement}`),
    '',
  ].join('\n');
}

function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

function moduleOf(name: string): string {
  return normalised(name).replaceAll('-', '_');
}

function sha256(content: string | Buffer, encoding: 'hex' | 'base64url'): string {
  return createHash('sha256').update(content).digest(encoding);
}
