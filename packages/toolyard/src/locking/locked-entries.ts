import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import { type CommonConfig, type ExtensionConfig, isJsonObject } from '@toolyard/core';
import type { BuiltLock, LockStatus } from '@toolyard/lock';
import { lazyImport } from '@toolyard/sdk';

const LAUNCHING: readonly unknown[] = ['stdio', 'inline_python'];
const COMMAND_FIELDS = ['type', 'cmd', 'args', 'code', 'dependencies'];

const loadLock = lazyImport(() => import('@toolyard/lock'));

/** What the lock means for an extension that runs npm or PyPI packages. */
export type ExtensionLock = Omit<LockStatus, 'revision'>;

interface Surroundings {
  environment?: Readonly<Record<string, string | undefined>>;
  workingDirectory?: string;
}

interface Known {
  entry: ExtensionConfig;
  status: ExtensionLock | undefined;
  revision: string | undefined;
}

/** What a config's lock files have for each of its entries. */
export class LockedEntries {
  private constructor(
    private readonly lock?: BuiltLock,
    private readonly known = new Map<string, Known>(),
  ) {}

  /** It asks no secret store, which would hold up every start. */
  static async read(
    { extensions, sections }: Config,
    lock: BuiltLock | undefined,
    { environment = process.env, workingDirectory }: Surroundings = {},
  ): Promise<LockedEntries> {
    if (!lock) return new LockedEntries();
    const { launchOfEntry, UNSET_VARIABLE } = await loadLock();
    const known = new Map<string, Known>();
    for (const entry of extensions) {
      // An entry that is wrong says so when it is added.
      const spec = await launchOfEntry(entry, { environment }).catch(() => undefined);
      if (!spec) continue;
      const contained = Boolean(entry.container ?? sections.container);
      const found = await lock.statusOf(spec, { contained, workingDirectory });
      const { revision, ...status } = found ?? { locked: false };
      // The launch may yet find a tree, by a stored variable or without one that the blocklist drops.
      const words = found ? [spec.cmd, ...spec.args] : [spec.cmd];
      const isUnsure =
        !status.locked &&
        (words.some((word) => word.includes(UNSET_VARIABLE)) ||
          Object.keys(spec.env).some((name) => name.startsWith('UV_')));
      known.set(entry.name, {
        entry,
        status: found && status,
        revision: isUnsure ? lock.revision : revision,
      });
    }
    return new LockedEntries(lock, known);
  }

  statusOf(name: string): ExtensionLock | undefined {
    return this.known.get(name)?.status;
  }

  /**
   * The entry with a mark of the code that it will run. To the manager another mark is another
   * config, so it replaces what is running and does not use the list that was saved before.
   */
  marked<Entry extends Pick<CommonConfig, 'name'>>(entry: Entry): Entry {
    const fields: unknown = entry;
    if (!this.lock || !isJsonObject(fields) || !LAUNCHING.includes(fields.type)) return entry;
    const known = this.known.get(entry.name);
    const isConfigs = COMMAND_FIELDS.every((it) => isDeepStrictEqual(fields[it], known?.entry[it]));
    const revision = isConfigs ? known?.revision : this.lock.revision;
    return revision === undefined ? entry : { ...entry, lock_revision: revision };
  }
}
