import { child, entriesOf, type Tree } from '../syntax/tree.js';

/** How the entries under one top-level key are to be understood. */
export interface Dialect {
  /**
   * Which `$` forms are variables, beside `${env:NAME}`: Toolyard's own; none; `${NAME}` and
   * `$NAME`; or `${NAME}` and those `$NAME` that can hardly be anything else.
   */
  variables: 'native' | 'none' | 'all' | 'likely';
  timeoutUnit: 's' | 'ms' | 'unclear';
  /** Whether `{env:NAME}` and `{file:path}` are references. */
  bareBraces?: boolean;
  /** Top-level keys that mean something else to this client than to Toolyard. */
  ownKeys: readonly string[];
}

/** One map or list of extensions. */
export interface Listing {
  key: string;
  tree: Tree;
  dialect: Dialect;
}

const NATIVE: Dialect = { variables: 'native', timeoutUnit: 's', ownKeys: [] };
const COMMON: Dialect = { variables: 'likely', timeoutUnit: 'unclear', ownKeys: [] };
const CLAUDE_DESKTOP: Dialect = { ...COMMON, variables: 'none' };
const GEMINI: Dialect = { ...COMMON, variables: 'all', ownKeys: ['model'] };
const VS_CODE: Dialect = { ...COMMON, ownKeys: ['search'] };
const CODEX: Dialect = { variables: 'none', timeoutUnit: 's', ownKeys: ['model', 'plugins'] };
const ZED: Dialect = { variables: 'none', timeoutUnit: 's', ownKeys: ['search'] };
const OPENCODE: Dialect = {
  variables: 'none',
  timeoutUnit: 'ms',
  bareBraces: true,
  ownKeys: ['model', 'plugins'],
};

const BY_KEY = new Map([
  ['extensions', NATIVE],
  ['mcpServers', COMMON],
  ['servers', VS_CODE],
  ['mcp.servers', VS_CODE],
  ['mcp_servers', CODEX],
  ['context_servers', ZED],
  ['mcp', OPENCODE],
]);

/** The top-level keys under which some client lists its extensions. */
export const LISTING_KEYS = [...BY_KEY.keys()];

const GEMINI_SETTINGS = ['selectedAuthType', 'contextFileName', 'general', 'security', 'ui'];
const GEMINI_FIELDS = ['httpUrl', 'includeTools', 'excludeTools', 'trust'];
const ADDRESSES = ['command', 'cmd', 'url', 'uri', 'serverUrl', 'httpUrl'];

/** Finds every listing of a file, in file order, and tells its dialect. */
export function findListings(root: Tree, file = ''): Listing[] {
  const listings: Listing[] = [];
  for (const [key] of entriesOf(root)) {
    const tree = child(root, key);
    const dialect = BY_KEY.get(key);
    if (!tree || !dialect) continue;
    const nested = key === 'mcp' ? child(tree, 'servers') : undefined;
    if (nested && !isServer(nested)) listings.push({ key, tree: nested, dialect: VS_CODE });
    else if (key === 'mcpServers') listings.push({ key, tree, dialect: clientOf(root, file) });
    else if (!isSettings(key, tree)) listings.push({ key, tree, dialect });
  }
  return listings;
}

/** The file itself as a listing, where it is a bare map of servers. */
export function bareListing(root: Tree, sections: readonly string[]): Listing | undefined {
  const isBare = entriesOf(root).some(([key, tree]) =>
    sections.includes(key) ? child(tree, 'command') : isServer(tree),
  );
  if (!isBare) return undefined;
  const servers = entriesOf(root).filter(([key, tree]) =>
    sections.includes(key) ? isServer(tree) : tree.kind === 'map',
  );
  const dialect = { ...COMMON, ownKeys: servers.map(([key]) => key) };
  return { key: '', tree: { kind: 'map', entries: new Map(servers) }, dialect };
}

export function isServer(tree: Tree): boolean {
  return ADDRESSES.some((key) => {
    const address = child(tree, key);
    return address !== undefined && address.kind !== 'map';
  });
}

/** Gemini CLI and VS Code keep settings of their own under `mcp` and `extensions`. */
function isSettings(key: string, tree: Tree): boolean {
  const members = entriesOf(tree);
  if (members.length === 0 || members.some(([, value]) => value.kind === 'map')) return false;
  const isEditorList = ([name]: [string, Tree]) => /^disabled$|recommendations$/i.test(name);
  return key === 'mcp' || (key === 'extensions' && members.some(isEditorList));
}

/** Several clients share `mcpServers`, and only their other settings tell them apart. */
function clientOf(root: Tree, file: string): Dialect {
  const has = (tree: Tree, keys: string[]) => keys.some((key) => child(tree, key));
  if (has(root, ['globalShortcut', 'preferences']) || /claude_desktop_config\.json$/i.test(file)) {
    return CLAUDE_DESKTOP;
  }
  const isGemini =
    has(root, GEMINI_SETTINGS) ||
    entriesOf(child(root, 'mcpServers')).some(([, entry]) => has(entry, GEMINI_FIELDS)) ||
    /\.gemini[/\\][^/\\]+$/.test(file);
  return isGemini ? GEMINI : COMMON;
}
