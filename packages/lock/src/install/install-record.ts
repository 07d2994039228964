import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '@toolyard/sdk/node';
import * as z from 'zod';
import type { Tree } from '../file/format.js';

/** The version of `install.json`. It is part of each install's name, so releases never share one. */
export const RECORD_VERSION = 1;
export const RECORD_FILE = 'install.json';
/** The names that `installName` gives. The group is the tree's id. */
export const INSTALL_NAME = /^[\w-]*-([0-9a-f]{16})-[0-9a-f]{12}$/;

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  /** The subfolder with the code. Each attempt has its own, in which it stays: a venv cannot be moved. */
  files: z.string().regex(/^\w+$/),
  /** Paths in that subfolder without which the install is broken. */
  needs: z.array(z.string()),
  /** The variables that the runner would have set, as far as only the installer knows them. */
  env: z.record(z.string(), z.string()),
  /** The interpreter of a venv, and what it loads from outside the venv. */
  python: z.object({ executable: z.string(), paths: z.array(z.string()) }).optional(),
});

/** What is written into an install's folder last of all. Without it, the folder is a leftover. */
export type InstallRecord = z.output<typeof recordSchema>;

/** A finished install. */
export interface Install extends InstallRecord {
  name: string;
  folder: string;
  /** The absolute path of `files`. */
  code: string;
}

/** Gives the install of this name, unless it is absent, unfinished or broken. */
export function readInstall(root: string, name: string): Install | undefined {
  const folder = join(root, name);
  const record = recordSchema.safeParse(readRecord(folder), { jitless: true }).data;
  if (!record) return undefined;
  const code = join(folder, record.files);
  const needs = record.needs.map((path) => join(code, path));
  if (record.python) needs.push(record.python.executable);
  return needs.every((path) => existsSync(path)) ? { ...record, name, folder, code } : undefined;
}

/** The content of a folder's record, of whichever version. */
export function readRecord(folder: string): unknown {
  try {
    return JSON.parse(readFileSync(join(folder, RECORD_FILE), 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** The same for trees that install the same, whichever configs use them. */
export function treeId({ ecosystem, requested, packages }: Tree): string {
  return digest([ecosystem, requested, packages], 16);
}

/** What the names of all installs of a tree begin with. */
export function namePrefix(tree: Tree): string {
  const label = /^(?:@[^/]*\/)?([\w-]{0,24})/.exec(tree.requested[0] ?? '')?.[1] ?? '';
  return `${label}-${treeId(tree)}-`;
}

/** The folder's name. `variant` is all but the tree and the system that shapes the install. */
export function installName(root: string, tree: Tree, variant: unknown): string {
  const { platform, arch } = process;
  const musl = platform === 'linux' && namesIn('/lib').some((name) => name.startsWith('ld-musl'));
  // Scripts and native builds hold their own path, so a home that was moved gets new installs.
  return namePrefix(tree) + digest([RECORD_VERSION, root, platform, arch, musl, variant], 12);
}

export function digest(value: unknown, length: number): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length);
}

/** What a folder holds, and nothing if it is not there. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}
