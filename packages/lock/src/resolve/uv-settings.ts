import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { normalisePypiName } from '@toolyard/guard-malware';
import { loadToml, textOf } from '../local-files.js';
import type { Workspace } from './workspace.js';

/** uv's tools ignore `[pip]`, which `uv pip` would obey. */
const LEFT_OUT = /^(no-binary(-package)?|no-build(-package)?|pip)$/;
const LOCATIONS = ['index-url', 'extra-index-url', 'find-links', 'index', 'url'];

/** The settings under which uv resolves and installs. */
export interface UvSettings {
  /** The flags that make uv read these and no others. */
  flags: string[];
  /** Whether the user's own settings would have a package built from source. */
  wouldBuild(name: string): boolean;
}

/**
 * Gives uv the settings that `uvx` would have, without those that ask for a build. No flag can
 * overrule them: a package that a file names in `no-binary-package` is exempt from `--only-binary`.
 */
export async function uvSettings(workspace: Workspace): Promise<UvSettings> {
  const { folder, variables, write } = workspace;
  const files = await Promise.all(settingsFiles(workspace).map(readSettings));
  const all = files.reduce(merge, {});
  const kept = Object.entries(all).filter(([key]) => !LEFT_OUT.test(key));
  await write('uv.toml', (await loadToml()).stringify(Object.fromEntries(kept)));
  const named = [all['no-binary-package'], variables.UV_NO_BINARY_PACKAGE?.split(/\s+/)].flat();
  const buildsAll = all['no-binary'] === true || isOn(variables.UV_NO_BINARY);
  return {
    flags: [`--config-file=${join(folder, 'uv.toml')}`, `--project=${folder}`],
    wouldBuild: (name) =>
      buildsAll || named.some((it) => typeof it === 'string' && normalisePypiName(it) === name),
  };
}

/** Whether uv takes a variable's value for "yes". */
export function isOn(value = ''): boolean {
  return /^(1|y|yes|t|true|on)$/i.test(value);
}

/** The folder in which the user has a folder `uv`. */
export function userSettingsFolder(env: NodeJS.ProcessEnv): string {
  const { HOME = homedir(), XDG_CONFIG_HOME = '', APPDATA = '' } = env;
  if (process.platform === 'win32') return APPDATA;
  return isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : join(HOME, '.config');
}

/** The one that counts most comes first. A project's have no say in what `uvx` runs. */
function settingsFiles({ variables, workingDirectory }: Workspace): string[] {
  if (variables.UV_CONFIG_FILE) return [resolve(workingDirectory, variables.UV_CONFIG_FILE)];
  if (isOn(variables.UV_NO_CONFIG)) return [];
  const env = { ...process.env, ...variables };
  const users = [userSettingsFolder(env)];
  const systems =
    process.platform === 'win32'
      ? [join(env.SYSTEMDRIVE ?? 'C:', '\\ProgramData')]
      : [...(variables.XDG_CONFIG_DIRS || '/etc/xdg').split(':'), '/etc'];
  return [users, isOn(variables.UV_NO_SYSTEM_CONFIG) ? [] : systems].flatMap((folders) => {
    const files = folders.filter(isAbsolute).map((it) => join(it, 'uv', 'uv.toml'));
    return files.find((it) => existsSync(it)) ?? [];
  });
}

async function readSettings(file: string): Promise<JsonObject> {
  const [text, toml] = await Promise.all([textOf(file), loadToml()]);
  // Without them, uv would ask the public index, where a name may be a stranger's.
  if (text === undefined)
    throw new ToolyardError('CONFIG_INVALID', `uv's settings in ${file} cannot be read.`);
  try {
    return anchored(toml.parse(text), dirname(file));
  } catch {
    // The parser's message quotes the file, which may hold a token.
    throw new ToolyardError('CONFIG_INVALID', `uv's settings in ${file} are not valid TOML.`);
  }
}

/** An index may be a path, which counts from the file that names it. */
function anchored(settings: JsonObject, folder: string): JsonObject {
  const anchor = (value: unknown): unknown => {
    if (typeof value === 'string') return /^\w{2,}:/.test(value) ? value : resolve(folder, value);
    if (Array.isArray(value)) return value.map(anchor);
    return isJsonObject(value) ? anchored(value, folder) : value;
  };
  const entries = Object.entries(settings);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, LOCATIONS.includes(key) ? anchor(value) : value]),
  );
}

/** As uv does: lists are joined, and otherwise the first file that has a value decides. */
function merge(first: JsonObject, second: JsonObject): JsonObject {
  const merged = { ...second, ...first };
  for (const [key, later] of Object.entries(second)) {
    const earlier = first[key];
    if (Array.isArray(earlier) && Array.isArray(later)) {
      const added = later.filter((item) => !earlier.some((it) => isSameIndex(it, item)));
      merged[key] = [...earlier, ...added];
    } else if (isJsonObject(earlier) && isJsonObject(later) && !(earlier instanceof Date)) {
      merged[key] = merge(earlier, later);
    }
  }
  return merged;
}

/** One file may not have two indexes of one name, nor two defaults. */
function isSameIndex(a: unknown, b: unknown): boolean {
  if (!isJsonObject(a) || !isJsonObject(b) || !('url' in a)) return false;
  return Boolean((a.name && a.name === b.name) || (a.default && b.default));
}
