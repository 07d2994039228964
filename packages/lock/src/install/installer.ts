import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { isSecret } from '@toolyard/core/secrets';
import { hostLauncher } from '@toolyard/sdk/node';
import { textOf } from '../local-files.js';
import { projectNpmrc } from '../resolve/surroundings.js';
import { inWorkspace, type Workspace } from '../resolve/workspace.js';
import { type LockedLaunch, overlay } from './locked-launch.js';

/** Where the user's settings are, and how the network is reached. */
const SURROUNDINGS =
  /^(path|home|tmpdir|appdata|netrc|xdg_\w+|(https?|all|no)_proxy|ssl_(cert_(file|dir)|client_cert)|node_extra_ca_certs)$/i;
const NPM_SETTING = /^npm_config_/i;
/** Not all of `UV_*`: some switch the check of hashes off, or add packages. */
const UV_SETTING =
  /^UV_(INDEX\w*|(DEFAULT|EXTRA)_INDEX\w*|KEYRING_PROVIDER|CREDENTIALS_DIR|INSECURE_HOST|NATIVE_TLS|SYSTEM_CERTS|HTTP_\w+|OFFLINE|CACHE_DIR|NO_CACHE|CONFIG_FILE|NO_(SYSTEM_)?CONFIG|PYTHON_\w+|(NO_)?MANAGED_PYTHON)$/;

/** Where a launch's npm or uv runs, and with which of the launch's variables. */
export interface InstallerSetup {
  cwd: string;
  env: Readonly<Record<string, string>>;
  signal: AbortSignal;
}

/** Runs `work` with the launch's npm or uv, on the host. */
export function withInstaller<Result>(
  { launch, searchPaths }: Pick<LockedLaunch, 'launch' | 'searchPaths'>,
  { cwd, env, signal }: InstallerSetup,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const launcher = hostLauncher({ searchPaths });
  return inWorkspace(launch, { launcher, workingDirectory: cwd, env, signal }, work);
}

/** Those of an extension's variables that are settings of uv. Its other secrets stay with it. */
export function uvVariables({ spec }: LockedLaunch): Record<string, string> {
  return pick(spec.env, (name) => SURROUNDINGS.test(name) || UV_SETTING.test(name));
}

/** The same for npm, with the variables that an `.npmrc` refers to, such as a registry's token. */
export async function npmVariables(
  { spec, launch }: LockedLaunch,
  cwd: string,
): Promise<Record<string, string>> {
  const settings = Object.entries(overlay(spec.env, launch.settings));
  const files = settings.filter(([name]) => /^npm_config_(user|global)config$/i.test(name));
  const paths = [join(spec.env.HOME ?? homedir(), '.npmrc'), ...files.map(([, path]) => path)];
  const texts = await Promise.all([
    projectNpmrc(cwd),
    ...paths.map((path) => textOf(resolve(cwd, path))),
  ]);
  const lines = texts.join('\n').replace(/^\s*[#;].*$/gm, '');
  const referred = new Set([...lines.matchAll(/\$\{(\w+)\??\}/g)].map(([, name]) => name));
  return pick(
    spec.env,
    (name) => SURROUNDINGS.test(name) || NPM_SETTING.test(name) || referred.has(name),
  );
}

/** What an allowed install script gets: the same without credentials, since it is a package's code. */
export function scriptVariables({ spec }: LockedLaunch): Record<string, string> {
  const isHarmless = (name: string, value: string) =>
    !isSecret(name, value) && !/\/\/|_auth/i.test(name) && !/\/\/[^/]*@/.test(value);
  return pick(
    spec.env,
    (name, value) => SURROUNDINGS.test(name) || (NPM_SETTING.test(name) && isHarmless(name, value)),
  );
}

function pick(
  variables: Readonly<Record<string, string>>,
  wanted: (name: string, value: string) => boolean,
): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter((entry) => wanted(...entry)));
}

/** The refusal of a download that is not the one that was locked. */
export function hashMismatch(what: string): ToolyardError {
  return new ToolyardError(
    'BLOCKED',
    `The download of ${what} does not have the hash that toolyard.lock records, so nothing was installed or run. The package or the registry may have been tampered with. Find out why it changed before you run "toolyard lock --update".`,
  );
}

/** The failure of an install, with the end of what the tool said. */
export function installFailure(lead: string, output: string): ToolyardError {
  return new ToolyardError('START_FAILED', `${lead}\n${output.trim().slice(-1500)}`.trim());
}
