import type { ConfigOptions } from '../config.js';
import { SECTIONS } from '../config.js';
import { withProject } from '../dialects/claude-projects.js';
import { NATIVE } from '../dialects/clients.js';
import type { Dialect } from '../dialects/dialect.js';
import { bareListing, findListings } from '../dialects/listings.js';
import { clientAt } from '../dialects/recognise.js';
import { placesOf } from '../places.js';
import { parseTree } from '../syntax/parse-tree.js';
import { child, entriesOf, type Tree, textOf } from '../syntax/tree.js';

/** An entry as a file has it, whether or not it is sound. */
export interface ListedEntry {
  name: string;
  /** The keys that lead to it. Absent for an item of a list. */
  path?: string[];
  tree: Tree;
  dialect: Dialect;
}

/** Where a config's entries stand, and where a new one belongs. */
export interface Layout {
  entries: ListedEntry[];
  /** Whose file it is. */
  dialect: Dialect;
  /** The keys that lead to its servers. Absent if it has no place for them yet. */
  listing?: string[];
  /** Whether they are in a list, and not in a map by name. */
  isList: boolean;
}

/** Finds the entries as the reader does. The text must be one that the reader accepts. */
export function layoutOf(text: string, options: ConfigOptions): Layout {
  const { file, sections = [] } = options;
  const quiet = (): void => {};
  const written = parseTree(text, quiet);
  const root = withProject(written, placesOf(options).current, quiet);
  const found = findListings(root, file);
  const bare = found.length === 0 && bareListing(root, [...SECTIONS, ...sections], file);
  const listings = bare ? [bare] : found;
  const projects = entriesOf(child(written, 'projects')).map(([key]) => [
    'projects',
    key,
    'mcpServers',
  ]);

  const entries = listings.flatMap(({ key, tree, dialect }): ListedEntry[] => {
    const nameOf = (entry: Tree, own?: string): string => {
      const inner =
        own === undefined || dialect.variables === 'native' ? child(entry, 'name') : undefined;
      return (textOf(inner)?.trim() || own?.trim() || '').normalize();
    };
    if (tree.kind === 'list')
      return tree.items.map((item) => ({ name: nameOf(item), tree: item, dialect }));
    const holders = key === '' ? [[]] : [[key], [key, 'servers'], ...projects];
    return entriesOf(tree).map(([own, entry]) => {
      const path = holders
        .map((holder) => [...holder, own])
        .find((it) => child(written, ...it) === entry);
      return { name: nameOf(entry, own), path, tree: entry, dialect };
    });
  });

  const byPath = clientAt(file);
  const isOurs = byPath === NATIVE;
  const main =
    listings.find(({ dialect }) => dialect === (byPath ?? NATIVE)) ??
    (isOurs && !bare ? undefined : listings[0]);
  const isNested = main?.key === 'mcp' && main.tree === child(written, 'mcp', 'servers');
  return {
    entries,
    dialect: main?.dialect ?? byPath ?? NATIVE,
    listing: main && (isNested ? ['mcp', 'servers'] : main.key === '' ? [] : [main.key]),
    isList: main?.tree.kind === 'list' && main.tree.items.length > 0,
  };
}
