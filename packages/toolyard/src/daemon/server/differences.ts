import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Config, loadConfig } from '@toolyard/config';
import { type ExtensionConfig, isJsonObject, type SecretStore } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { toolyardHome } from '@toolyard/sdk/node';
import type { Reply, Surroundings } from '../protocol.js';

/** These differ between any two programs of one user, and choose no account. */
const INCIDENTAL = /^(PATH|OLDPWD|SHLVL|TERM|_)$/i;
/** The fields whose values are names of variables. */
const NAMING_FIELD = /^(?:env_keys|client_secret_key|private_key_key)$|[a-z]_env$/;
const RELATIVE = /(^|=)\.\.?($|[\\/])/;

/**
 * Compares what the config would come to for a client with what it comes to for the daemon. A
 * variable with another value may stand for another account, so that client is refused.
 */
export async function compareSurroundings(
  config: Config,
  files: readonly string[],
  { directory, environment }: Surroundings,
  secrets: Pick<SecretStore, 'get'>,
): Promise<Pick<Reply, 'refusal' | 'warnings'>> {
  const differs = await Promise.all(files.map((file) => differsIn(directory, file)));
  if (differs.includes(true))
    return {
      refusal: `What the config says depends on the current folder, and the daemon's is ${process.cwd()}.`,
    };
  const differing: string[] = [];
  const borrowed: string[] = [];
  for (const [name, hasDefault] of variablesOf(config)) {
    const [ours, theirs] = [valueIn(process.env, name), valueIn(environment, name)];
    if (ours === theirs) continue;
    const isEitherUnset = ours === undefined || theirs === undefined;
    // A store that cannot be read has no value for either side.
    const stored = isEitherUnset ? await secrets.get(name).catch(() => undefined) : undefined;
    if ((ours ?? stored) === (theirs ?? stored)) continue;
    const lacksIt = theirs === undefined && stored === undefined && !hasDefault;
    (lacksIt ? borrowed : differing).push(name);
  }
  if (differing.length > 0) {
    const refusal = `The config uses ${differing.join(', ')}, for which the daemon has another value than this process. To give the daemon these values, run "toolyard daemon stop" and "toolyard daemon start" here.`;
    return { refusal };
  }
  const lacking = `This process has no ${borrowed.join(', ')}, so the daemon's value is used.`;
  return { warnings: borrowed.length > 0 ? [lacking] : [] };
}

/** By extension, a warning for each shared one that a client in this folder would expect to work there. */
export function folderWarnings({ extensions }: Config, directory: string): Map<string, string> {
  const misplaced = directory === process.cwd() ? [] : extensions.filter(worksInSharedFolder);
  return new Map(
    misplaced.map(({ name }) => [
      name,
      `${name} works in the daemon's folder, ${process.cwd()}, and not in this one. Give its entry "per: session" to have it follow each client.`,
    ]),
  );
}

/** Appends the folders that only a client has to the daemon's PATH, which may be a desktop app's. */
export function borrowPath({ environment }: Surroundings): void {
  const own = process.env.PATH?.split(delimiter) ?? [];
  const offered = valueIn(environment, 'PATH')?.split(delimiter) ?? [];
  const added = offered.filter((folder) => isAbsolute(folder) && !own.includes(folder));
  const path = [...own, ...new Set(added)].join(delimiter);
  // Windows allows 32,767 characters.
  if (path.length <= 16_000) process.env.PATH = path;
}

/** The variables that the config reads, and for each whether it has a use where it may be unset. */
function variablesOf({ extensions, sections }: Config): Map<string, boolean> {
  // Servers find their own saved logins under HOME.
  const found = new Map([['HOME', false]]);
  const add = (name: string, hasDefault: boolean): void => {
    if (!INCIDENTAL.test(name)) found.set(name, hasDefault || (found.get(name) ?? false));
  };
  const visit = (value: unknown, key: string): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, key);
    else if (isJsonObject(value))
      for (const [inner, member] of Object.entries(value)) visit(member, inner);
    else if (typeof value !== 'string' || key === 'description') return;
    else if (NAMING_FIELD.test(key) && /^\w+$/.test(value)) add(value, false);
    else
      for (const { name, source, fallback } of findReferences(value, 'all'))
        if (source !== 'caller') add(name, fallback !== undefined);
  };
  // The gateway's tokens are for HTTP, which the daemon does not serve.
  visit([extensions.filter(isEnabled), { ...sections, gateway: undefined }], '');
  return found;
}

/** Whether a client's file in the home folder, which serves whichever project is open, says something else there. */
async function differsIn(directory: string, file: string): Promise<boolean> {
  if (directory === process.cwd()) return false;
  if (basename(file) === '.claude.json') return true;
  const folder = dirname(file);
  const isClients = dirname(folder) === homedir() && basename(folder).startsWith('.');
  if (!isClients || folder === toolyardHome()) return false;
  const [here, there] = await Promise.allSettled(
    [process.cwd(), directory].map((workspaceFolder) => loadConfig(file, { workspaceFolder })),
  );
  // While the file is broken, nothing tells that the running servers suit that folder.
  if (here?.status !== 'fulfilled' || there?.status !== 'fulfilled') return true;
  return !isDeepStrictEqual(here.value.extensions, there.value.extensions);
}

function valueIn(environment: Surroundings['environment'], name: string): string | undefined {
  const isName = (key: string) =>
    process.platform === 'win32' ? key.toUpperCase() === name.toUpperCase() : key === name;
  return Object.entries(environment).find(([key]) => isName(key))?.[1];
}

function worksInSharedFolder(entry: ExtensionConfig): boolean {
  const { type, name, per, cwd, args } = entry;
  if (!isEnabled(entry) || per === 'session') return false;
  if (type === 'builtin') return name === 'developer';
  if (typeof cwd === 'string') return RELATIVE.test(cwd);
  // Beyond the first, which is usually the server's own script.
  return (
    Array.isArray(args) &&
    args.some((word, index) => RELATIVE.test(word) && (index > 0 || !/\.\w+$/.test(word)))
  );
}

function isEnabled({ enabled }: ExtensionConfig): boolean {
  return enabled !== false;
}
