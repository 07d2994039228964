import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { nearNames } from '@toolyard/core';
import { usageError } from '../cli/usage-error.js';
import { findClientFiles } from '../clients/client-files.js';
import {
  CLIENT_NAMES,
  CLIENTS,
  type Client,
  clientNamed,
  type Desktop,
} from '../clients/clients.js';

/** A file to import from. */
export interface Source {
  /** Absent for a file that lies where no client keeps one. */
  client?: Client;
  scope: 'user' | 'project';
  path: string;
  /** The project's folder, from which its relative paths count. */
  folder: string;
  /** Whether the user gave its path, which is what lets a project's servers in without a question. */
  isNamed: boolean;
}

/** The files that the arguments stand for, the user's first, and the named clients that have none. */
export function chooseSources(
  args: readonly string[],
  desktop: Desktop,
): { sources: Source[]; absent: Client[] } {
  const clients = [...new Set(args.flatMap((arg) => clientNamed(arg) ?? []))];
  const found = findClientFiles(desktop, args.length > 0 ? clients : CLIENTS);
  const named = args.filter((arg) => !clientNamed(arg)).map((arg) => namedFile(arg, desktop));
  const all = [
    ...found.map((file) => ({ ...file, folder: desktop.folder, isNamed: false })),
    ...named,
  ];
  // A file that is both found and named counts as named.
  const sources = [...new Map(all.map((source) => [source.path, source])).values()];
  return {
    sources: sources.sort((a, b) => Number(a.scope === 'project') - Number(b.scope === 'project')),
    absent: clients.filter((client) => !found.some((file) => file.client === client)),
  };
}

function namedFile(arg: string, desktop: Desktop): Source {
  const path = resolve(desktop.folder, arg);
  if (!existsSync(path)) {
    const [near] = nearNames(arg, CLIENT_NAMES);
    const hint = near ? `Did you mean "${near}"?` : `The clients are ${CLIENT_NAMES.join(', ')}.`;
    throw usageError(`"${arg}" is neither a client nor a file. ${hint}`, 'NOT_FOUND');
  }
  const { dev, ino } = statSync(path, { bigint: true });
  const own = findClientFiles(desktop).find((file) => {
    const other = statSync(file.path, { bigint: true });
    return file.scope === 'user' && other.dev === dev && other.ino === ino;
  });
  if (own) return { ...own, folder: desktop.folder, isNamed: true };
  for (const folder of [dirname(path), dirname(dirname(path))]) {
    const client = CLIENTS.find((it) => it.projectFiles({ ...desktop, folder }).includes(path));
    if (client) return { client, scope: 'project', path, folder, isNamed: true };
  }
  return { scope: 'project', path, folder: dirname(path), isNamed: true };
}
