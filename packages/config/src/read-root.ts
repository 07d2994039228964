import { type Config, type ConfigOptions, SECTIONS } from './config.js';
import {
  bareListing,
  findListings,
  isServer,
  LISTING_KEYS,
  type Listing,
} from './dialects/dialect.js';
import { applyFileRestrictions } from './dialects/file-restrictions.js';
import { containerOf } from './entry/common-fields.js';
import { Fields } from './entry/fields.js';
import { nearMiss } from './near-miss.js';
import { placesOf, withHome } from './places.js';
import { EntryFault, problem, quote, type Warn } from './problems.js';
import { readListings } from './read-listings.js';
import { child, entriesOf, SyntaxFault, type Tree, textOf, toValue } from './syntax/tree.js';

/** Reads a whole file: its listings of extensions, its sections and its settings. */
export function readRoot(root: Tree, options: ConfigOptions): Config {
  const { file } = options;
  const names = [...new Set([...SECTIONS, ...(options.sections ?? [])])];
  const includes = new Set<string>();
  const places = { ...placesOf(options), includes };
  const found = findListings(root, file);
  const bare = found.length === 0 ? bareListing(root, names) : undefined;
  const listings = bare ? [bare] : found;
  const isNative = listings.every(({ dialect }) => dialect.variables === 'native');
  if (isNative) checkVersion(root);

  const entries = readListings(listings, { file, places, inputs: inputsOf(root) });
  const warn: Warn = (message, line) => {
    entries.problems.push(problem('warning', message, { file, line }));
  };
  const config: Config = {
    ...entries,
    sections: sectionsOf(root, listings, names),
    searchPaths: [],
    ...(includes.size > 0 && { includes: [...includes] }),
  };
  if (!isNative) applyFileRestrictions(root, config.extensions, warn);
  if (!bare) warnOfTopKeys(root, listings, names, warn);
  const isVoid = listings.length === 0 && Object.keys(config.sections).length === 0;
  if (isVoid && !entriesOf(root).some(([key]) => LISTING_KEYS.includes(key))) {
    warn('the config lists no extensions. Add them under "extensions" or "mcpServers".');
  }

  const dialect = { variables: 'native', timeoutUnit: 's', ownKeys: [] } as const;
  const settings = new Fields(root, { dialect, places, inputs: new Map(), warn });
  const setting = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof EntryFault)) throw error;
      warn(`${error.message} It is ignored.`, error.line);
      return undefined;
    }
  };
  const paths = setting(() => settings.list('search_paths', 'GOOSE_SEARCH_PATHS')) ?? [];
  config.searchPaths = paths.map((path) => withHome(path, places.home));
  const timeout = setting(() => settings.duration('GOOSE_DEFAULT_EXTENSION_TIMEOUT'));
  if (timeout) for (const extension of config.extensions) extension.timeout ??= timeout;
  return config;
}

/** A Goose recipe, which has a title, gives its own version under the same key. */
function checkVersion(root: Tree): void {
  const tree = child(root, 'version');
  const version = tree && toValue(tree);
  if (typeof version !== 'number' || version < 2 || child(root, 'title')) return;
  throw new SyntaxFault(
    `this config is of version ${version}, and this Toolyard reads version 1. Upgrade Toolyard.`,
    tree?.line,
  );
}

function inputsOf(root: Tree): Map<string, Tree> {
  const inputs = child(root, 'inputs') ?? child(root, 'mcp', 'inputs');
  const items = inputs?.kind === 'list' ? inputs.items : [];
  return new Map(items.map((item) => [textOf(child(item, 'id')) ?? '', item]));
}

function sectionsOf(root: Tree, listings: readonly Listing[], names: string[]): Config['sections'] {
  const sections: Record<string, unknown> = {};
  const foreign = listings.filter(({ dialect }) => dialect.variables !== 'native');
  const isForeign = foreign.length > 0 && foreign.length === listings.length;
  for (const name of names) {
    const tree = child(root, name);
    if (!tree) continue;
    const isTheirs =
      foreign.some(({ dialect }) => dialect.ownKeys.includes(name)) ||
      (name === 'model' && tree.kind === 'scalar');
    if (isForeign && isTheirs) continue;
    sections[name] = name === 'container' ? containerOf(tree) : toValue(tree);
  }
  return sections;
}

function warnOfTopKeys(
  root: Tree,
  listings: readonly Listing[],
  names: string[],
  warn: Warn,
): void {
  // The settings of a whole editor or agent have many keys that only resemble ours.
  if (listings.some(({ dialect }) => dialect.ownKeys.length > 0)) return;
  const known = [...LISTING_KEYS, ...names, 'search_paths'];
  for (const [key, tree] of entriesOf(root)) {
    if (known.includes(key) || tree.kind === 'scalar') continue;
    const meant = nearMiss(key, known);
    if (meant) warn(`the key ${quote(key)} is ignored. Did you mean "${meant}"?`, tree.line);
    else if (isServer(tree) && !/^(?:x-|[._])|defaults?$/.test(key)) {
      warn(
        `${quote(key)} is ignored. If it is an extension, move it in among the others.`,
        tree.line,
      );
    }
  }
}
