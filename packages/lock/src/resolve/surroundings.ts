import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { folderAndParents } from '@toolyard/sdk/node';
import { type LockableLaunch, NotLockable } from '../launch/reading.js';
import { textOf } from '../local-files.js';
import { readNpmSpec } from '../specs.js';

type Variables = Readonly<Record<string, string>>;

/** The `.npmrc` of the project in which npm would find itself in this folder, if it has one. */
export async function projectNpmrc(folder: string): Promise<string | undefined> {
  return textOf(join(await projectOf(folder), '.npmrc'));
}

/**
 * Throws where the runner would not take the package from the registry that npm asks. A package of
 * the same name there may be a stranger's.
 */
export async function requireNpmsRegistry(
  launch: LockableLaunch,
  folder: string,
  env: Variables,
): Promise<void> {
  const { runner, request, program } = launch;
  const own = await manifestOf(await projectOf(folder));
  for (const spec of /^(pnp|yarn)/.test(runner) ? [] : request.requested) {
    if (readNpmSpec(spec)?.range) continue;
    const places = program === undefined ? [spec, join('.bin', spec)] : [spec];
    const installed = folderAndParents(folder).some((above) =>
      places.some((place) => existsSync(join(above, 'node_modules', place))),
    );
    const isOwn = isJsonObject(own.bin)
      ? Object.hasOwn(own.bin, spec)
      : own.bin && own.name === spec;
    if (installed || isOwn) {
      throw new NotLockable(
        `${runner} runs the project's own copy of ${spec}. To lock the registry's, write ${spec}@latest.`,
      );
    }
  }
  if (runner.startsWith('np')) return;
  const texts = await Promise.all(settingsFiles(runner, folder, env).map(textOf));
  const variables = Object.keys(env).filter((name) => /^((pnpm|bun)_config|yarn)_/i.test(name));
  if (
    [...texts, ...variables].some((text) => /registr|scopes|packageExtensions/i.test(text ?? ''))
  ) {
    throw new NotLockable(
      `${runner} has settings for registries or packages that npm does not read. Move them to .npmrc, or use npx.`,
    );
  }
}

function settingsFiles(runner: string, folder: string, env: Variables): string[] {
  const { HOME = homedir(), XDG_CONFIG_HOME, LOCALAPPDATA } = { ...process.env, ...env };
  const configs = XDG_CONFIG_HOME || join(HOME, '.config');
  const inProject = (name: string) => folderAndParents(folder).map((above) => join(above, name));
  if (runner.startsWith('bun'))
    return [...inProject('bunfig.toml'), ...[HOME, configs].map((it) => join(it, '.bunfig.toml'))];
  if (runner.startsWith('yarn')) {
    const name = env.YARN_RC_FILENAME ?? '.yarnrc.yml';
    return [...inProject(name), join(HOME, name)];
  }
  const homes = [join(configs, 'pnpm'), join(HOME, 'Library/Preferences/pnpm')];
  if (LOCALAPPDATA) homes.push(join(LOCALAPPDATA, 'pnpm/config'));
  return [
    ...inProject('pnpm-workspace.yaml'),
    ...homes.flatMap((home) => ['rc', 'config.yaml', 'auth.ini'].map((name) => join(home, name))),
  ];
}

/** The nearest folder that looks like a project, or the root of the workspaces that it is in. */
async function projectOf(folder: string): Promise<string> {
  const [nearest = folder, ...above] = folderAndParents(folder).filter((it) =>
    ['package.json', 'node_modules'].some((name) => existsSync(join(it, name))),
  );
  for (const root of above) {
    const { workspaces } = await manifestOf(root);
    const patterns = [isJsonObject(workspaces) ? workspaces.packages : workspaces].flat();
    const holds = (pattern: unknown) =>
      typeof pattern === 'string' && nearest.startsWith(join(root, pattern.split('*')[0] ?? ''));
    if (patterns.some(holds)) return root;
  }
  return nearest;
}

/** npm, too, takes a `package.json` that does not parse for an empty one here. */
async function manifestOf(folder: string): Promise<JsonObject> {
  const text = await textOf(join(folder, 'package.json'));
  try {
    const manifest: unknown = JSON.parse(text ?? '{}');
    return isJsonObject(manifest) ? manifest : {};
  } catch {
    return {};
  }
}
