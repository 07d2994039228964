import { extensionKey } from '@toolyard/core';
import type { Server } from './group-servers.js';

/** The name of each new server, and the name that it would have had if that were free. */
export function nameServers(
  servers: readonly Server[],
  inUse: readonly string[],
): Map<Server, { name: string; wanted: string }> {
  const taken = new Set(inUse.map(extensionKey));
  const take = (name: string) => !taken.has(extensionKey(name)) && !!taken.add(extensionKey(name));
  const names = new Map<Server, { name: string; wanted: string }>();
  // Every server that can have its own name gets it before any name is made up.
  const clashing = servers.filter((server) => {
    const wanted = usualName(server);
    names.set(server, { name: wanted, wanted });
    return !take(wanted);
  });
  for (const server of clashing) {
    const wanted = usualName(server);
    const source = server.members[0]?.source;
    const base = `${wanted}-${source?.scope === 'user' ? source.client?.name : 'project'}`;
    let name = base;
    for (let count = 2; !take(name); count++) name = `${base}-${count}`;
    names.set(server, { name, wanted });
  }
  return names;
}

/** The name that most clients use. Cline's marketplace names a server after its repository. */
function usualName({ members }: Server): string {
  const names = members.map(({ entry }) => entry.name.replace(/^github\.com\/.*\/(?=[^/\s])/, ''));
  const uses = (name: string) =>
    names.filter((it) => extensionKey(it) === extensionKey(name)).length;
  return names.reduce((best, name) => (uses(name) > uses(best) ? name : best));
}
