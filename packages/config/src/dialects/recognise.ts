import { resolve } from 'node:path';
import { child, entriesOf, type Tree, textOf } from '../syntax/tree.js';
import { CLIENTS, NATIVE, UNKNOWN } from './clients.js';
import type { Dialect } from './dialect.js';

/** The client that keeps a file of this name in this place, of all or of those with one listing. */
export function clientAt(file: string | undefined, listing?: string): Dialect | undefined {
  if (file === undefined) return undefined;
  const path = resolve(file).replaceAll('\\', '/');
  return [NATIVE, ...clientsWith(listing)].find(
    (client) => (!listing || client.listing === listing) && client.path?.test(path),
  );
}

/** Tells the client of a listing by the file's path, else by its settings, else by its entries. */
export function recognise(listing: string, servers: Tree, root: Tree, file?: string): Dialect {
  const clients = clientsWith(listing);
  const has = (tree: Tree, keys: readonly string[] = []) =>
    keys.some((key) => child(tree, ...key.split('.')));
  const known = clientAt(file, listing) ?? clients.find(({ settings }) => has(root, settings));
  if (known) return known;
  if (listing === NATIVE.listing) return NATIVE;
  if (listing !== UNKNOWN.listing) return clients[0] ?? UNKNOWN;
  const entries =
    servers.kind === 'list' ? servers.items : entriesOf(servers).map(([, entry]) => entry);
  const likely = clients.find(({ fields, typeName }) =>
    entries.some(
      (entry) => has(entry, fields) || (typeName && textOf(child(entry, 'type')) === typeName),
    ),
  );
  return likely ? { ...likely, isDoubtful: true } : UNKNOWN;
}

function clientsWith(listing: string | undefined): Dialect[] {
  return Object.values<Dialect>(CLIENTS).filter((client) => !listing || client.listing === listing);
}
