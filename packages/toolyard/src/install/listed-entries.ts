import { clientEntry } from '@toolyard/config/edit';
import type { Client } from '../clients/clients.js';
import type { ImportedEntries } from '../clients/imported-entries.js';
import { membersAt } from './client-file.js';

/** An entry as a client's file has it. */
interface Listed {
  /** The keys that lead to it. */
  keys: string[];
  /** The name under which Toolyard reads it. */
  name: string;
  fields: unknown;
}

/** The keys that lead to the map of servers. `root` is the data of the file. */
export function listingOf(client: Client, root: unknown): string[] {
  return clientEntry(client.name, { name: '', type: 'stdio' }, root).listing;
}

export function listedIn(client: Client, root: unknown): Listed[] {
  const listing = listingOf(client, root);
  // opencode 2 still reads the entries of opencode 1, one level up.
  return listing.flatMap((_, depth) => {
    const keys = listing.slice(0, depth + 1);
    return membersAt(root, keys).map(([key, fields]) => {
      const title = client.name === 'goose' && Object(fields).name;
      return { keys: [...keys, key], name: `${title || key}`.trim().normalize(), fields };
    });
  });
}

/** Every entry but those of these names, with the reason why it stays. */
export function leftInPlace(
  client: Client,
  root: unknown,
  found: ImportedEntries,
  gone: readonly string[],
): ImportedEntries['left'] {
  const listing = listingOf(client, root);
  const misplaced = found.imported.map((it) => ({
    name: it.name,
    reason: `It is not listed once under "${listing.join('.')}", where ${client.title} looks.`,
  }));
  const others = found.gateways.map((it) => ({
    name: it,
    reason: 'It is another gateway, so some tools may come twice.',
  }));
  const ofProjects = membersAt(root, ['projects']).flatMap(([folder, project]) =>
    membersAt(project, listing).map(([it]) => ({
      name: it,
      reason: `It belongs to the project ${folder}.`,
    })),
  );
  const own = [...found.left, ...misplaced, ...others].filter(({ name }) => !gone.includes(name));
  return [...own, ...ofProjects];
}
