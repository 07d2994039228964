import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Config } from '@toolyard/config';
import { type ExtensionConfig, type LaunchSpec, messageOf, type SecretStore } from '@toolyard/core';
import { envBlocklistFromConfig, envSection } from '@toolyard/guard-env';
import { malwareCheckFromConfig, malwareSection } from '@toolyard/guard-malware';
import type { UpdateOptions } from '@toolyard/lock';
import {
  type LockEntry,
  launchOfEntry,
  lockPathOf,
  lockSection,
  readLaunch,
  UNSET_VARIABLE,
  updateLock,
} from '@toolyard/lock';
import { expandHome, fileStore, toolyardHome } from '@toolyard/sdk/node';
import { readSection } from '../sections/read-section.js';
import { searchPathsSection } from '../sections/search-paths-section.js';
import { baseFolderOf, readConfig } from '../wiring/config-source.js';

/** A config as the lock sees it: its launches, and the settings by which they are locked. */
export class LockProject {
  readonly path: string;
  readonly settings: ReturnType<typeof lockSection.parse>;

  private constructor(
    readonly files: readonly string[],
    readonly config: Config,
    private readonly secrets: Pick<SecretStore, 'get'>,
    private readonly signal: AbortSignal,
  ) {
    this.path = lockPathOf(files.at(-1) ?? '');
    this.settings = lockSection.parse(readSection(config, 'lock'));
  }

  /** With `creating`, the last file need not exist yet. */
  static async open(
    files: readonly string[],
    secrets: Pick<SecretStore, 'get'>,
    signal: AbortSignal,
    { creating = false } = {},
  ): Promise<LockProject> {
    const config = await readConfig({ config: files.filter((it) => !creating || existsSync(it)) });
    return new LockProject(files, config, secrets, signal);
  }

  /** Every launch of the config. With `offline`, plugin registries are not asked. */
  async entries({ offline = false } = {}): Promise<LockEntry[]> {
    const entries: LockEntry[] = [];
    for (const extension of this.config.extensions) entries.push(await this.entryOf(extension));
    for (const { name, type, invalid } of this.config.invalid) {
      if (!/http|sse/.test(type)) entries.push(unknown(name, invalid.message));
    }
    return [...entries, ...(await this.#plugins(offline))];
  }

  async entryOf(extension: ExtensionConfig): Promise<LockEntry> {
    const { name, enabled, container } = extension;
    const disabled = enabled === false;
    try {
      const spec = await launchOfEntry(extension, {
        environment: process.env,
        secrets: this.secrets,
      });
      if (!spec) return { name, launch: { kind: 'none' } };
      return { ...(await this.#read(name, spec, container)), disabled };
    } catch (error) {
      return { ...unknown(name, messageOf(error)), disabled };
    }
  }

  /** Locks under the config's malware check, age limit and search paths. */
  async update(entries: readonly LockEntry[], options: UpdateOptions) {
    const raw = readSection(this.config, 'guards.malware');
    const check = malwareSection.parse(raw);
    const baseFolder = baseFolderOf({ config: this.files });
    // What is found here is known to the next start, too.
    const store = fileStore(resolve(toolyardHome(), 'state'));
    const { launchers } = await searchPathsSection.build(this.config.searchPaths, {});
    return updateLock(entries, this.files, {
      malware: check ? malwareCheckFromConfig(check, { baseFolder, store }) : undefined,
      failClosed: Boolean(check?.fail_closed),
      minAgeDays: this.settings?.min_age_days ?? undefined,
      launcher: launchers?.host,
      signal: this.signal,
      ...options,
    });
  }

  /** A launch is read as the blocklist leaves it, since a dropped variable chooses no registry. */
  async #read(name: string, given: LaunchSpec, container?: unknown): Promise<LockEntry> {
    const contained = Boolean(container ?? readSection(this.config, 'container'));
    if ((await readLaunch(given)).kind === 'none' && !given.cmd.includes(UNSET_VARIABLE))
      return { name, launch: { kind: 'none' } };
    const rules = envSection.parse(readSection(this.config, envSection.name));
    const context = { extension: name, workingDirectory: '.', signal: this.signal, log() {} };
    const spec =
      (await (rules && envBlocklistFromConfig(rules))?.launch?.(given, context)) ?? given;
    const launch = await readLaunch(spec, { contained });
    if (
      launch.kind === 'none' ||
      (launch.kind === 'lockable' && launch.key.includes(UNSET_VARIABLE))
    )
      return unknown(name, 'Its command or package comes from a variable that is not set.');
    const folder = resolve(expandHome(spec.cwd ?? ''));
    const isThere = existsSync(folder);
    const variables = Object.entries(spec.env);
    const env = Object.fromEntries(
      variables.filter(([, value]) => !value.includes(UNSET_VARIABLE)),
    );
    const entry = { name, launch, env, workingDirectory: isThere ? folder : process.cwd() };
    if (launch.kind !== 'lockable') return entry;
    // Without these, npm or uv would ask the public registry, where the name may be a stranger's.
    const settings = [...variables, ...Object.entries(launch.settings)];
    if (
      settings.some(
        ([key, value]) => /^(npm_config|uv)_/i.test(key) && value.includes(UNSET_VARIABLE),
      )
    )
      return { ...entry, obstacle: 'Its registry settings need a variable that is not set.' };
    if (!isThere && launch.request.ecosystem === 'npm')
      return { ...entry, obstacle: 'Its cwd, whose .npmrc may name its registry, is not there.' };
    return entry;
  }

  async #plugins(offline: boolean): Promise<LockEntry[]> {
    const raw = readSection(this.config, 'plugins');
    if (!raw) return [];
    const { findPluginCommands } = await import('@toolyard/plugins');
    const baseFolder = baseFolderOf({ config: this.files });
    const { commands, problems, skipped } = await findPluginCommands(raw, {
      baseFolder,
      secrets: this.secrets,
      offline,
    });
    const entries = problems.map(({ plugin = 'plugins', message }) => unknown(plugin, message));
    for (const { name, version, command, folder } of commands) {
      const [cmd = '', ...args] = command;
      entries.push(await this.#read(`${name}@${version}`, { cmd, args, env: {}, cwd: folder }));
    }
    // It is not reported, and keeps the trees of those plugins from counting as unused.
    if (skipped) entries.push({ ...unknown('plugins', 'Not asked.'), disabled: true });
    return entries;
  }
}

function unknown(name: string, reason: string): LockEntry {
  return { name, launch: { kind: 'unknown', reason } };
}
