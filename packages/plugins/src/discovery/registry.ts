import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isJsonObject, messageOf } from '@toolyard/core';
import type { Redactor } from '@toolyard/core/secrets';
import { askedWaitMs } from '@toolyard/core/timing';
import { ifMissing, toolyardHome, writeFileAtomic } from '@toolyard/sdk/node';
import { type PluginProblem, problemAt } from '../manifest/manifest.js';
import { pluginName } from '../manifest/manifest-schema.js';
import { describeIssue } from '../manifest/strict-fields.js';
import { type DownloadOptions, download } from './download.js';
import { type Finding, findingOf, type PluginPackage, packageOfFiles } from './plugin-package.js';
import { pruneArchives } from './prune-archives.js';
import { type IndexEntry, indexEntry, parseIndex } from './registry-index.js';
import { unpack } from './unpack.js';

const INDEX_TIMEOUT_MS = 5_000;
const ARCHIVE_TIMEOUT_MS = 30_000;
const LONGEST_REST_MS = 3_600_000;

const sha256 = (data: Uint8Array | string) => createHash('sha256').update(data).digest('hex');

/** An HTTP index of plugin archives. What it last served is kept on disk for when it is down. */
export class Registry {
  readonly #cache = join(toolyardHome(), 'plugins');
  readonly #label: string;
  /** By origin, the refusals that stand until the server wants to be asked again. */
  readonly #rests = new Map<string, { until: number; refusal: unknown }>();
  #entries: unknown[] | undefined;
  #packages = new Map<string, PluginPackage>();

  constructor(
    private readonly url: URL,
    private readonly headers: Record<string, string>,
    private readonly signal: AbortSignal,
    private readonly environment: DownloadOptions['environment'],
    private readonly redactor: Redactor,
  ) {
    this.#label = redactor.text(url.origin + url.pathname);
  }

  async scan(): Promise<Finding[]> {
    const own: Finding = findingOf(this.#label, []);
    const report = (lead: string) => (error: unknown) => {
      own.problems.push(
        problemAt(this.#label, undefined, this.redactor.text(`${lead}: ${messageOf(error)}.`)),
      );
    };
    const unsaved = report('A download could not be saved');
    const saved = join(this.#cache, `${sha256(this.url.href)}.json`);
    try {
      const bytes = await this.#get(this.url, INDEX_TIMEOUT_MS);
      const entries = parseIndex(bytes);
      const changed = JSON.stringify(entries) !== JSON.stringify(this.#entries);
      this.#entries = entries;
      if (changed && !(await isOfLaterVersion(saved))) {
        await writeFileAtomic(saved, savedIndex(entries)).then(
          () => pruneArchives(this.#cache).catch(report('Old downloads could not be removed')),
          unsaved,
        );
      }
    } catch (error) {
      report('The registry cannot be read, so its plugins stay as they were')(error);
      this.#entries ??= await readFile(saved)
        .then(parseIndex, ifMissing)
        .catch((failure) => {
          report('Its saved index cannot be read')(failure);
          return undefined;
        });
    }
    const findings = new Map<string, Finding>();
    const packages = new Map<string, PluginPackage>();
    for (const raw of this.#entries ?? []) {
      const name = isJsonObject(raw) ? raw.name : undefined;
      const plugin = pluginName.safeParse(name).data;
      const origin = `${this.#label}#${name}`;
      const finding = findings.get(origin) ?? findingOf(origin, []);
      findings.set(origin, finding);
      const key = JSON.stringify(raw);
      const read = this.#packages.get(key) ?? (await this.#read(raw, origin, unsaved));
      if (Array.isArray(read)) finding.problems.push(...read.map((one) => ({ ...one, plugin })));
      else {
        packages.set(key, read);
        finding.packages.push(read);
      }
    }
    this.#packages = packages;
    return [own, ...findings.values()];
  }

  async #read(
    raw: unknown,
    origin: string,
    unsaved: (error: unknown) => void,
  ): Promise<PluginPackage | PluginProblem[]> {
    const { data: entry, error } = indexEntry.safeParse(raw);
    if (!entry) {
      return error.issues.map((one) =>
        problemAt(origin, undefined, describeIssue(one, 'An entry')),
      );
    }
    const source = `${origin}@${entry.version}`;
    try {
      const read = await packageOfFiles(await unpack(await this.#archive(entry, unsaved)), source);
      if (Array.isArray(read)) return read;
      const { name, version } = read.manifest;
      if (name === entry.name && version === entry.version) return read;
      throw new Error(`it holds ${name} ${version}, which is not what the index says`);
    } catch (failure) {
      return [problemAt(source, undefined, `The archive is not used: ${messageOf(failure)}.`)];
    }
  }

  async #archive(entry: IndexEntry, unsaved: (error: unknown) => void): Promise<Uint8Array> {
    const file = join(this.#cache, `${entry.sha256}.tgz`);
    const kept = await readFile(file).catch(ifMissing);
    if (kept && sha256(kept) === entry.sha256) return kept;
    const bytes = await this.#get(new URL(entry.url, this.url), ARCHIVE_TIMEOUT_MS);
    if (sha256(bytes) !== entry.sha256) {
      throw new Error(`its sha256 hash is ${sha256(bytes)}, but the index says ${entry.sha256}`);
    }
    await writeFileAtomic(file, bytes).catch(unsaved);
    return bytes;
  }

  async #get(url: URL, timeoutMs: number): Promise<Uint8Array> {
    for (const [origin, { until }] of this.#rests)
      if (until <= Date.now()) this.#rests.delete(origin);
    const rest = this.#rests.get(url.origin);
    if (rest) throw rest.refusal;
    const headersFor = ({ origin }: URL) => (origin === this.url.origin ? this.headers : {});
    const { signal, environment } = this;
    return download(url, { headersFor, timeoutMs, signal, environment }).catch((refusal) => {
      const restMs = Math.min(askedWaitMs(refusal) ?? 0, LONGEST_REST_MS);
      if (restMs > 0) this.#rests.set(url.origin, { until: Date.now() + restMs, refusal });
      throw refusal;
    });
  }
}

/** Any other saved index, also one that cannot be read, is only a cache and is replaced. */
function isOfLaterVersion(file: string): Promise<boolean> {
  return readFile(file, 'utf8')
    .then((text) => Object(JSON.parse(text)).version > 1)
    .catch(() => false);
}

/** Addresses lose their query, which may hold a token; saved archives are found by hash. */
function savedIndex(entries: unknown[]): string {
  const plugins = entries.flatMap((raw) => {
    const { data } = indexEntry.safeParse(raw);
    return data ? [{ ...data, url: data.url.replace(/\?.*/s, '') }] : [];
  });
  return JSON.stringify({ version: 1, plugins });
}
