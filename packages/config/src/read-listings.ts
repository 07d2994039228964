import { type ExtensionConfig, extensionKey, ToolyardError } from '@toolyard/core';
import type { Config, ConfigOptions, Problem } from './config.js';
import { isGooseOnly } from './dialects/goose-extensions.js';
import type { Listing } from './dialects/listings.js';
import { inputsOf } from './dialects/placeholders.js';
import type { Scope } from './dialects/scope.js';
import { Fields } from './entry/fields.js';
import { flatten, readEntry } from './entry/read-entry.js';
import type { Places } from './places.js';
import { EntryFault, LeftOut, problem, quote } from './problems.js';
import { child, entriesOf, isEmpty, type Tree, textOf, toValue } from './syntax/tree.js';

/** What all entries of one file share. */
export interface Source extends Pick<ConfigOptions, 'file' | 'types' | 'builtins'> {
  root: Tree;
  places: Places;
}

type Entries = Pick<Config, 'extensions' | 'invalid' | 'problems'>;

interface Entry {
  name: string;
  tree: Tree;
}

/** Reads each entry on its own, so that a bad one costs only itself. */
export function readListings(listings: readonly Listing[], source: Source): Entries {
  const { file, root, places, types = [], builtins } = source;
  const inputs = inputsOf(root);
  // Which types the packages under `transports` add is known only once they are loaded.
  const serves: Scope['serves'] = (type) =>
    types.includes(type) ? 'yes' : hasTransports(root) ? 'maybe' : 'no';
  const result: Entries = { extensions: [], invalid: [], problems: [] };
  const sound = new Map<string, Entry & { config: ExtensionConfig }>();

  const refuse = (entry: Entry, code: 'CONFIG_INVALID' | 'NAME_CONFLICT', fault: EntryFault) => {
    const { name, tree } = entry;
    const place = { file, line: fault.line ?? tree.line, extension: name };
    const isHarmless = fault instanceof LeftOut || isSwitchedOff(tree);
    const found = problem(isHarmless ? 'warning' : 'error', fault.message, place);
    result.problems.push(found);
    if (found.severity === 'warning') return;
    const details = { file, line: place.line };
    const invalid = new ToolyardError(code, found.message, { extension: name, details });
    result.invalid.push({ name, type: textOf(child(tree, 'type')) ?? 'unknown', invalid });
  };

  const admit = (entry: Entry, config: ExtensionConfig) => {
    const key = extensionKey(entry.name);
    const rival = sound.get(key);
    const wins = !rival || (isSwitchedOff(rival.tree) && !isSwitchedOff(entry.tree));
    if (wins) {
      sound.delete(key);
      sound.set(key, { ...entry, config });
    }
    if (!rival) return;
    const [winner, loser] = wins ? [entry, rival] : [rival, entry];
    const other = quote(winner.name) + (winner.tree.line ? ` on line ${winner.tree.line}` : '');
    const message = `its name conflicts with ${other}: both have the key ${quote(key)}. Rename one of them.`;
    refuse(loser, 'NAME_CONFLICT', new EntryFault(message));
  };

  for (const listing of listings) {
    if (listing.tree.kind === 'scalar') {
      const message = `"${listing.key}" must be a map of extensions by name.`;
      result.problems.push(problem('error', message, { file, line: listing.tree.line }));
    }
    const { dialect } = listing;
    for (const entry of entriesIn(listing)) {
      const warnings = new Map<string, Problem>();
      const warn = (message: string, line = entry.tree.line) => {
        if (warnings.has(message)) return;
        warnings.set(message, problem('warning', message, { file, line, extension: entry.name }));
      };
      const userVariables = child(entry.tree, 'customUserVars');
      const scope = { dialect, root, places, inputs, userVariables, serves, warn };
      try {
        if (entry.isNameless) throw new EntryFault('it has no name. Set "name".');
        const config = readEntry(new Fields(entry.tree, scope), entry.name);
        if (builtins && !types.includes(config.type) && isGooseOnly(config, entry.tree, builtins)) {
          throw new LeftOut(
            "it is Goose's own, and Toolyard does not have it, so it is left out. Its tools are available only in Goose.",
          );
        }
        admit(entry, config);
      } catch (error) {
        if (!(error instanceof EntryFault)) throw error;
        refuse(entry, 'CONFIG_INVALID', error);
      }
      for (const warning of warnings.values()) result.problems.push(warning);
    }
  }
  result.extensions = Array.from(sound.values(), ({ config }) => config);
  return result;
}

function entriesIn({ tree, dialect }: Listing): (Entry & { isNameless: boolean })[] {
  const keyed: [string | undefined, Tree][] =
    tree.kind === 'list' ? tree.items.map((item) => [undefined, item]) : entriesOf(tree);
  return keyed.map(([key, entry], index) => {
    // To other clients the key is the name, and a `name` inside is only a title.
    const own =
      key === undefined || dialect.variables === 'native' ? child(entry, 'name') : undefined;
    const name = (textOf(own)?.trim() || key?.trim() || textOf(child(entry, 'uses')))?.normalize();
    const fields = dialect.variables === 'native' ? entry : flatten(entry);
    return { name: name || `entry ${index + 1}`, isNameless: !name, tree: fields };
  });
}

function hasTransports(root: Tree): boolean {
  const section = child(root, 'transports');
  return section !== undefined && !isEmpty(section);
}

function isSwitchedOff(entry: Tree): boolean {
  const [enabled, disabled] = [child(entry, 'enabled'), child(entry, 'disabled')];
  return (enabled && toValue(enabled)) === false || (disabled && toValue(disabled)) === true;
}
