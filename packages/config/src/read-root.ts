import { type Config, type ConfigOptions, type Problem, SECTIONS } from './config.js';
import { withProject } from './dialects/claude-projects.js';
import { NATIVE } from './dialects/clients.js';
import type { Dialect } from './dialects/dialect.js';
import { applyFileRestrictions } from './dialects/file-restrictions.js';
import {
  bareListing,
  findListings,
  isServer,
  LISTING_KEYS,
  type Listing,
} from './dialects/listings.js';
import { isGooseSetting, isOurSection } from './dialects/own-sections.js';
import { clientAt } from './dialects/recognise.js';
import { containerOf } from './entry/common-fields.js';
import { warnOfEmptySandbox } from './entry/sandbox-field.js';
import { nearMiss } from './near-miss.js';
import { placesOf } from './places.js';
import { problem, quote, type Warn } from './problems.js';
import { readListings } from './read-listings.js';
import { readSettings } from './read-settings.js';
import { warnOfRounding } from './rounding.js';
import { child, entriesOf, SyntaxFault, type Tree, textOf, toValue } from './syntax/tree.js';

/** The sections that must not be lost to a misspelling, in whichever client's file. */
const PROTECTIONS = ['guards', 'policy', 'shaping', 'container', 'sandbox'];

/** Reads a whole file: its listings of extensions, its sections and its settings. */
export function readRoot(written: Tree, options: ConfigOptions): Config {
  const { file } = options;
  const names = [...new Set([...SECTIONS, ...(options.sections ?? [])])];
  const includes = new Set<string>();
  const places = { ...placesOf(options), includes };
  const problems: Problem[] = [];
  const warn: Warn = (message, line) => {
    problems.push(problem('warning', message, { file, line }));
  };
  const root = withProject(written, places.current, warn);
  const found = findListings(root, file);
  const bare = found.length === 0 ? bareListing(root, names, file) : undefined;
  const listings = bare ? [bare] : found;
  const client = clientOf(listings, file);
  if (client.variables === 'native') checkVersion(root);

  const entries = readListings(listings, { ...options, root, places });
  const isOurs =
    client.variables === 'native' ||
    clientAt(file) === NATIVE ||
    listings.some(({ dialect }) => dialect.variables === 'native');
  const sections: Record<string, unknown> = {};
  for (const name of names) {
    const tree = child(root, name);
    if (!tree || child(bare?.tree, name) || isGooseSetting(name, tree)) continue;
    if (!isOurs && !isOurSection(name, tree, client, warn)) continue;
    if (name !== 'container') warnOfRounding(tree, warn);
    sections[name] = name === 'container' ? containerOf(tree) : toValue(tree);
  }
  if (isOurs) warnOfEmptySandbox(root, warn);
  applyFileRestrictions(root, client, entries.extensions, warn);
  for (const key of ['per', 'max_instances']) {
    const tree = child(root, key);
    if (tree?.kind === 'scalar')
      warn(`"${key}" is ignored at the top level. Move it into each extension's entry.`, tree.line);
  }
  if (!bare) warnOfTopKeys(root, client, names, warn);
  const isVoid = listings.length === 0 && Object.keys(sections).length === 0;
  if (isVoid && !entriesOf(root).some(([key]) => LISTING_KEYS.includes(key))) {
    warn('the config lists no extensions. Add them under "extensions" or "mcpServers".');
  }

  const { searchPaths, timeout, startupTimeout } = readSettings(root, places, warn);
  for (const extension of entries.extensions) {
    if (timeout) extension.timeout ??= timeout;
    if (startupTimeout) extension.startup_timeout ??= startupTimeout;
  }
  return {
    ...entries,
    problems: [...entries.problems, ...problems],
    sections,
    searchPaths,
    ...(includes.size > 0 && { includes: [...includes] }),
  };
}

/** Whose settings the file has beside its listings. */
function clientOf(listings: readonly Listing[], file: string | undefined): Dialect {
  const dialects = listings.map(({ dialect }) => dialect);
  const foreign = dialects.filter(({ variables }) => variables !== 'native');
  const known = foreign.find(({ ownKeys }) => ownKeys) ?? foreign[0] ?? dialects[0];
  const byPath = clientAt(file);
  // VS Code's and Zed's settings may hold the `mcpServers` of one of their extensions.
  return (foreign.length > 0 && byPath?.ownKeys ? byPath : known) ?? byPath ?? NATIVE;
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

function warnOfTopKeys(root: Tree, client: Dialect, names: string[], warn: Warn): void {
  const known = [...LISTING_KEYS, ...names, 'search_paths'];
  // The settings of a whole editor or agent have many keys that only resemble ours.
  const hasSettings = client.ownKeys !== undefined;
  for (const [key, tree] of entriesOf(root)) {
    if (known.includes(key)) continue;
    // Of all sections, only `sandbox` is mostly written as a switch.
    if (tree.kind === 'scalar' && !(toValue(tree) === true && nearMiss(key, ['sandbox']))) continue;
    // Claude Code's status line and the like.
    if (textOf(child(tree, 'type')) === 'command') continue;
    const meant = nearMiss(key, hasSettings ? PROTECTIONS : known);
    if (meant) warn(`the key ${quote(key)} is ignored. Did you mean "${meant}"?`, tree.line);
    else if (!hasSettings && isServer(tree) && !/^(?:x-|[._])|defaults?$/.test(key)) {
      warn(
        `${quote(key)} is ignored. If it is an extension, move it in among the others.`,
        tree.line,
      );
    }
  }
}
