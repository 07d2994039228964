import { statSync } from 'node:fs';
import { type ExtensionConfig, ToolyardError } from '@toolyard/core';
import type { Desktop } from '../clients/clients.js';
import { type ClientServers, readClientFile } from '../clients/read-client-file.js';
import { splitClaudeFile } from './claude-projects.js';
import type { Source } from './sources.js';

/** What became of one file. */
export interface Reading extends Partial<ClientServers> {
  source: Source;
  /** A project's file is `skipped` unless it was named or agreed to. */
  status: 'read' | 'skipped' | 'failed';
  error?: string;
}

/** Shows a project's servers to the user, and tells whether they are wanted. */
export type Agree = (source: Source, entries: readonly ExtensionConfig[]) => Promise<boolean>;

/** Reads each file on its own. Without `agree`, a project's file that was only found is not opened. */
export async function gather(
  sources: readonly Source[],
  desktop: Desktop,
  agree?: Agree,
): Promise<Reading[]> {
  const admit = async (source: Source, servers: ClientServers): Promise<Reading> => {
    const isFree = source.scope === 'user' || source.isNamed || servers.entries.length === 0;
    const isWanted = isFree || (await agree?.(source, servers.entries));
    return isWanted ? { source, status: 'read', ...servers } : { source, status: 'skipped' };
  };
  const readings: Reading[] = [];
  for (const source of sources) {
    if (source.scope === 'project' && !source.isNamed && !agree) {
      readings.push({ source, status: 'skipped' });
      continue;
    }
    try {
      for (const part of await partsOf(source, desktop)) readings.push(await admit(...part));
    } catch (error) {
      if (!(error instanceof ToolyardError) || error.code !== 'CONFIG_INVALID') throw error;
      readings.push({ source, status: 'failed', error: error.message });
    }
  }
  return readings;
}

async function partsOf(source: Source, desktop: Desktop): Promise<[Source, ClientServers][]> {
  // Reading a pipe or a terminal would wait for ever.
  if (!source.isNamed && !statSync(source.path, { throwIfNoEntry: false })?.isFile())
    throw new ToolyardError('CONFIG_INVALID', `${source.path} is not a regular file.`);
  const servers = await readClientFile(source, desktop);
  if (source.client?.name !== 'claude-code' || source.scope !== 'user') return [[source, servers]];
  const { user, project } = await splitClaudeFile(source, servers, desktop);
  const own: [Source, ClientServers] = [source, user];
  if (project.entries.length + project.left.length === 0) return [own];
  return [own, [{ ...source, scope: 'project' }, project]];
}
