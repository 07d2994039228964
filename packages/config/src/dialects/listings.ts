import { child, entriesOf, type Tree, textOf } from '../syntax/tree.js';
import { CLIENTS, UNKNOWN } from './clients.js';
import type { Dialect } from './dialect.js';
import { clientAt, recognise } from './recognise.js';

/** One map or list of extensions. */
export interface Listing {
  /** Empty where the file itself is the map. */
  key: string;
  tree: Tree;
  dialect: Dialect;
}

/** The top-level keys under which some client lists its extensions. */
export const LISTING_KEYS = [
  ...new Set(Object.values(CLIENTS).map(({ listing }) => listing)),
  'mcp.servers',
];

const ADDRESSES = ['command', 'cmd', 'url', 'uri', 'serverUrl', 'httpUrl'];

/** Finds every listing of a file, in file order, and tells its dialect. */
export function findListings(root: Tree, file: string | undefined): Listing[] {
  const listings: Listing[] = [];
  for (const [key] of entriesOf(root)) {
    const tree = child(root, key);
    if (!tree || !LISTING_KEYS.includes(key)) continue;
    const nested = key === 'mcp' ? child(tree, 'servers') : undefined;
    if (nested && !isServer(nested)) {
      listings.push(...nestedListings(tree, nested, file));
    } else if (key === 'mcp.servers') {
      listings.push({ key, tree, dialect: CLIENTS.vscode });
    } else if (!isSettings(key, tree, root)) {
      listings.push({ key, tree, dialect: recognise(key, tree, root, file) });
    }
  }
  return listings;
}

/** VS Code's settings and opencode 2 have `mcp.servers`, beside which opencode 1's entries may remain. */
function nestedListings(outer: Tree, tree: Tree, file: string | undefined): Listing[] {
  const key = CLIENTS.opencode.listing;
  const isOpencode =
    clientAt(file, key) ??
    entriesOf(tree).some(([, entry]) =>
      /^(?:local|remote)$/.test(textOf(child(entry, 'type')) ?? ''),
    );
  const older = new Map(entriesOf(outer).filter(([, entry]) => isServer(entry)));
  const listings: Listing[] = [
    { key, tree, dialect: isOpencode ? CLIENTS.opencode : CLIENTS.vscode },
  ];
  if (older.size > 0) {
    listings.push({ key, tree: { kind: 'map', entries: older }, dialect: CLIENTS.opencode });
  }
  return listings;
}

/** The file itself as a listing, where it is a bare map of servers. */
export function bareListing(
  root: Tree,
  sections: readonly string[],
  file: string | undefined,
): Listing | undefined {
  const isBare = entriesOf(root).some(([key, tree]) =>
    sections.includes(key) ? child(tree, 'command') : isServer(tree),
  );
  // A client's general settings may have a `command` or `url` of their own.
  const hasSettings = clientAt(file) && /(?:settings|\.claude|opencode)\.jsonc?$/.test(file ?? '');
  if (!isBare || (hasSettings && !/mcp_settings\.json$/.test(file ?? ''))) return undefined;
  const servers = entriesOf(root).filter(([key, tree]) =>
    sections.includes(key) ? isServer(tree) : tree.kind === 'map',
  );
  const tree: Tree = { kind: 'map', entries: new Map(servers) };
  // The top-level keys are the names of servers here, and say nothing of the client.
  const noSettings: Tree = { kind: 'map', entries: new Map() };
  return { key: '', tree, dialect: recognise(UNKNOWN.listing, tree, noSettings, file) };
}

export function isServer(tree: Tree): boolean {
  return ADDRESSES.some((key) => {
    const address = child(tree, key);
    return address !== undefined && address.kind !== 'map';
  });
}

/** Gemini CLI and VS Code keep settings of their own under `mcp` and `extensions`. */
function isSettings(key: string, tree: Tree, root: Tree): boolean {
  const members = entriesOf(tree);
  const isEntry = ([name, value]: [string, Tree]) =>
    value.kind === 'map' && (key !== 'mcp' || name !== 'timeout' || isServer(value));
  if (tree.kind !== 'map' || members.some(isEntry)) return false;
  const isBeside = LISTING_KEYS.some((other) => other !== key && child(root, other));
  if (members.length === 0) return key === 'extensions' && isBeside;
  const isSetting = ([name]: [string, Tree]) =>
    /^(?:disabled|workspacesWith\w+|auto\w+)$|recommendations$/i.test(name);
  return key === 'mcp' || (key === 'extensions' && members.some(isSetting));
}
