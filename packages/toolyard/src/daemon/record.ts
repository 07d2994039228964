import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, unlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core/errors';
import { isJsonObject } from '@toolyard/core/json';
import { hasCode, toolyardHome } from '@toolyard/sdk/process';
import { configName, digestOf } from '../cli/config-name.js';
import type { Build } from './build.js';

/** Begins the name of a pipe, and of a temporary folder for a socket. */
export const ADDRESS_PREFIX = 'toolyard-daemon-';

/** What a daemon saves for its clients. It removes it as it stops, so one that is left was killed. */
export interface DaemonRecord {
  /** Later versions only add members, so that any version can stop any daemon. */
  version: number;
  protocol: number;
  pid: number;
  /** Its socket or named pipe, which no other daemon has had. */
  address: string;
  secret: string;
  configs: string[];
  build: Build;
  startedAt: string;
}

export function daemonsFolder(): string {
  return join(toolyardHome(), 'daemons');
}

export function recordPath(configs: readonly string[]): string {
  return join(
    daemonsFolder(),
    `${machinePrefix()}${digestOf(configs.map(configName).join())}.json`,
  );
}

/** Those of all configs. */
export function recordPaths(): string[] {
  const names = unlessMissing(() => readdirSync(daemonsFolder())) ?? [];
  return names
    .filter((name) => name.startsWith(machinePrefix()) && name.endsWith('.json'))
    .map((name) => join(daemonsFolder(), name));
}

/** Gives `undefined` if there is none, or it is damaged. */
export function readRecord(path: string): DaemonRecord | undefined {
  const text = unlessMissing(() => readFileSync(path, 'utf8'));
  if (text === undefined) return undefined;
  try {
    const record: unknown = JSON.parse(text);
    return isRecord(record) ? record : undefined;
  } catch {
    return undefined; // Its daemon, if there is one, sees that too and ends.
  }
}

/** Removes a daemon's socket, and the folder that was made for it. */
export function removeAddress(address: string): void {
  if (process.platform === 'win32' || !address.endsWith('.sock')) return;
  try {
    // Not `rmSync`: after it has looked at a socket, Node resolves the links of imports wrongly.
    unlessMissing(() => unlinkSync(address));
    if (basename(dirname(address)).startsWith(ADDRESS_PREFIX)) rmdirSync(dirname(address));
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTEMPTY', 'EACCES', 'EPERM')) throw error;
  }
}

/** Makes the folder of the records, for the user alone. */
export function makePrivate(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const message = `The daemon's folder cannot be made (${messageOf(cause)}). Set TOOLYARD_HOME to a folder that you can write to.`;
    throw new ToolyardError('CONFIG_INVALID', message, { cause });
  }
  checkPrivate(folder);
}

/** Throws unless nobody but the user can enter the folder. Windows has no such mode. */
export function checkPrivate(folder: string): void {
  const uid = process.getuid?.();
  const found = unlessMissing(() => lstatSync(folder));
  if (uid === undefined || !found) return;
  const fault = !found.isDirectory()
    ? 'is a link or a file, and not a folder. Remove it'
    : found.uid !== uid
      ? 'belongs to another user. Remove it, or use a TOOLYARD_HOME of your own'
      : (found.mode & 0o077) !== 0 && 'is open to other users. Run "chmod 700" on it';
  if (fault) throw new ToolyardError('FORBIDDEN', `The daemon's folder ${folder} ${fault}.`);
}

/** Machines and containers may share a home, but not a socket. A Mac's name changes with its network. */
function machinePrefix(): string {
  return process.platform === 'linux' ? `${digestOf(hostname()).slice(0, 4)}-` : '';
}

function isRecord(value: unknown): value is DaemonRecord {
  if (!isJsonObject(value) || !isJsonObject(value.build)) return false;
  const { pid, address, secret, configs, build } = value;
  const texts = [address, secret, build.version, build.digest];
  return (
    Number.isInteger(pid) &&
    Number(pid) > 0 &&
    Array.isArray(configs) &&
    texts.every((text) => typeof text === 'string')
  );
}

function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}
