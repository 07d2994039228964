import type { ExtensionConfig } from '@toolyard/core';
import { closestTo, stricterThan, strictest } from '../clients/restrictions.js';
import type { Identity } from '../clients/server-identity.js';
import type { Reading } from './gather.js';
import { hasRelativePath, inFolder } from './relative-paths.js';
import type { Source } from './sources.js';

/** The seconds that an entry gets where it gives none. */
const DEFAULT_TIMES = { timeout: 300, max_timeout: 3600, startup_timeout: 60 };

/** One client's entry for a server. */
export interface Member {
  source: Source;
  entry: ExtensionConfig;
}

/** One server, with every entry that stands for it. */
export interface Server {
  key: string;
  /** As the config has it, or else as the members come to together. */
  entry: ExtensionConfig;
  isNew: boolean;
  members: Member[];
}

/** Sorts the entries of all files by the server that they reach. `present` are the config's. */
export async function groupServers(
  readings: readonly Reading[],
  present: readonly ExtensionConfig[],
  identify: (entry: ExtensionConfig) => Promise<Identity>,
): Promise<Server[]> {
  const byKey = new Map<string, Server[]>();
  const servers: Server[] = [];
  const add = (server: Server, alias = server.key) => {
    servers.push(server);
    for (const key of new Set([server.key, alias]))
      byKey.set(key, [...(byKey.get(key) ?? []), server]);
  };
  for (const entry of present) {
    const { key, unconfined } = await identify(entry);
    add({ key, entry, isNew: false, members: [] }, unconfined);
  }

  const members = readings.flatMap(({ source, entries = [] }) =>
    entries.map((entry) => ({ source, entry })),
  );
  const isProjects = ({ source }: Member) => Number(source.scope === 'project');
  for (const member of members.sort((a, b) => isProjects(a) - isProjects(b))) {
    const { source, entry } = member;
    const [placed = entry, ...others] = placings(member);
    const keys = await Promise.all([placed, ...others].map(async (it) => (await identify(it)).key));
    // One file may list a server twice on purpose, each time with other tools.
    const isApart = (other: Member) =>
      other.source === source &&
      (stricterThan(entry, other.entry) ?? stricterThan(other.entry, entry)) !== undefined;
    const twins = keys.flatMap((key) => byKey.get(key) ?? []);
    const twin = closestTo(
      entry,
      twins.filter((it) => !it.isNew || !it.members.some(isApart)),
    );
    if (!twin) add({ key: keys[0] ?? '', entry: placed, isNew: true, members: [member] });
    else {
      twin.members.push(member);
      if (twin.isNew) twin.entry = combine(twin.entry, entry);
    }
  }
  return servers.filter(({ members }) => members.length > 0);
}

/** The entry as it must be written to run as it did, and then any other form that would do. */
function placings({ source, entry }: Member): ExtensionConfig[] {
  const isRelative = hasRelativePath(entry);
  if (source.scope === 'user') return [isRelative ? { per: 'session', ...entry } : entry];
  if (isRelative) return [inFolder(entry, source.folder)];
  return source.client ? [inFolder(entry, source.folder), entry] : [entry];
}

function combine(entry: ExtensionConfig, other: ExtensionConfig): ExtensionConfig {
  const combined = strictest(entry, other);
  for (const [field, usual] of Object.entries(DEFAULT_TIMES)) {
    const longest = Math.max(...[entry, other].map((it) => Number(it[field] ?? usual)));
    if (longest === usual) delete combined[field];
    else combined[field] = longest;
  }
  // What one client keeps as a secret is one, although another has it in the open.
  const secrets = other.env_keys?.filter((name) => entry.envs?.[name] !== undefined) ?? [];
  const triesBoth = entry.type !== other.type || other.sse_fallback;
  return {
    ...combined,
    ...(!entry.description && other.description && { description: other.description }),
    ...(!entry.per && other.per && { per: other.per }),
    ...(secrets.length > 0 && { env_keys: [...new Set([...(entry.env_keys ?? []), ...secrets])] }),
    ...('uri' in entry && triesBoth ? { type: 'streamable_http', sse_fallback: true } : {}),
  };
}
