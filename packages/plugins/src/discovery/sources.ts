import { resolve } from 'node:path';
import type { VariableSources } from '@toolyard/core/variables';
import { expandHome } from '@toolyard/sdk/node';
import type { Section } from '../host/section.js';
import { FolderScanner } from './folder-scanner.js';
import { openRegistry } from './open-registry.js';
import { type Finding, findingOf } from './plugin-package.js';
import { readFolder } from './read-folder.js';

interface Source {
  scan(): Promise<Finding[]>;
  found: Finding[];
  running?: Promise<void>;
}

/** The places where plugins are found, each read at its own pace. */
export class Sources {
  /** What was registered at run time, by origin. */
  readonly registered = new Map<string, Finding>();
  /** Each by its place in the section, as JSON. */
  #folders = new Map<string, Source>();
  #registries = new Map<string, Source>();
  readonly #lifetime = new AbortController();

  constructor(
    private readonly baseFolder: string,
    private readonly variables: VariableSources,
  ) {}

  /**
   * Opens the places of a section, and begins to read the folders that are new. Nothing changes
   * until `commit`, and the places that the last section had too keep what was found in them.
   */
  async prepare(
    { paths, scan, registry }: Section,
    each: () => void,
  ): Promise<{ scanned: Promise<unknown>; commit(): void }> {
    const known = new Map([...this.#folders, ...this.#registries]);
    const place = (given: unknown, open: () => Pick<Source, 'scan'>): [string, Source] => {
      const key = JSON.stringify(given);
      return [key, known.get(key) ?? sourceOf(open())];
    };
    const folders = new Map([
      ...paths.map((path) => place({ path }, () => fixed(this.resolve(path)))),
      ...scan.map((path) => place({ scan: path }, () => new FolderScanner(this.resolve(path)))),
    ]);
    const registries = new Map<string, Source>();
    for (const given of registry) {
      const opened = await openRegistry(given, this.variables, this.#lifetime.signal);
      registries.set(...place(given, () => opened));
    }
    const unread = [...folders].filter(([key]) => !known.has(key));
    return {
      scanned: Promise.all(unread.map(([, source]) => read(source).then(each))),
      commit: () => {
        // A registry with a new address or header keeps its plugins until it has been read.
        const moved = [...this.#registries].flatMap(([key, { found }]) =>
          registries.has(key) ? [] : found,
        );
        for (const [key, source] of registries) if (!known.has(key)) source.found = moved;
        this.#folders = folders;
        this.#registries = registries;
      },
    };
  }

  get #sources(): Source[] {
    return [...this.#folders.values(), ...this.#registries.values()];
  }

  get findings(): Finding[] {
    // A folder that is both listed and scanned counts once, as the scan sees it.
    const all = [...this.#sources.flatMap(({ found }) => found), ...this.registered.values()];
    return [...new Map(all.map((finding) => [finding.origin, finding])).values()];
  }

  resolve(path: string): string {
    return resolve(this.baseFolder, expandHome(path));
  }

  /** Reads every source; `each` hears when one is done. With `skipBusy`, a slow one is not asked twice. */
  async scan(each: () => void, skipBusy = false): Promise<void> {
    const due = this.#sources.filter(({ running }) => !(running && skipBusy));
    await Promise.all(due.map((source) => read(source).then(each)));
  }

  /** Gives a promise for each registry. */
  scanRegistries(each: () => void): Promise<void>[] {
    return [...this.#registries.values()].map((source) => read(source).then(each));
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await Promise.all(this.#sources.map(({ running }) => running));
  }
}

function sourceOf(scanner: Pick<Source, 'scan'>): Source {
  return { scan: () => scanner.scan(), found: [] };
}

async function read(source: Source): Promise<void> {
  while (source.running) await source.running;
  source.running = source
    .scan()
    .then((found) => {
      source.found = found;
    })
    .finally(() => {
      source.running = undefined;
    });
  await source.running;
}

/** A folder of the fixed list is read until it has been read well, and then no more. */
function fixed(folder: string): Pick<Source, 'scan'> {
  let finding: Finding | undefined;
  return {
    async scan() {
      if (!finding?.packages.length) finding = findingOf(folder, await readFolder(folder));
      return [finding];
    },
  };
}
