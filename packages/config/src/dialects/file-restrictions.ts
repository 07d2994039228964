import type { ExtensionConfig } from '@toolyard/core';
import type { Warn } from '../problems.js';
import { child, entriesOf, isEmpty, type Tree, textOf, toValue } from '../syntax/tree.js';
import { isClient } from './clients.js';
import type { Dialect } from './dialect.js';

/** Where other clients restrict tools by rules that have no equal in an extension's entry. */
const TOOL_RULES = [
  'excludeTools',
  'tools.exclude',
  'policyPaths',
  'adminPolicyPaths',
  'permissions.deny',
  'permissions.ask',
  'permission',
  'agent.profiles',
  'agent.tool_permissions',
  'assistant.profiles',
  'agent.*.tools',
  'agent.*.permission',
  'agents.*.permissions',
  'mode.*.tools',
  'filteredTools',
  'includedTools',
];

/** Where they restrict which servers may run, with the values that restrict nothing. */
const SERVER_RULES = new Map<string, unknown[]>([
  ['GOOSE_ALLOWLIST', []],
  ['mcpSettings.allowedDomains', []],
  ['admin.mcp.enabled', [true]],
  ['admin.mcp.config', []],
  ['chat.mcp.access', ['all']],
  ['chat.mcp.enabled', [true]],
  ['allowManagedMcpServersOnly', [false]],
]);

/** Where they define servers, or say how to reach them, in a way that is not converted. */
const UNREAD = new Map([
  ['mcp.serverCommand', 'Give the server an entry under "mcpServers".'],
  ['mcpServerCommand', 'Give the server an entry under "mcpServers".'],
  ['experimental.modelContextProtocolServers', 'List these servers by name under "mcpServers".'],
  ['requestOptions', 'Give "headers" to each entry that needs them.'],
]);

const EXCLUDING = [
  'mcp.excluded',
  'excludeMCPServers',
  'disabledMcpjsonServers',
  'disabledMcpServers',
];

/** Applies what a client says of servers outside their entries, and warns of what it cannot apply. */
export function applyFileRestrictions(
  root: Tree,
  client: Dialect,
  extensions: ExtensionConfig[],
  warn: Warn,
): void {
  const serverRule = (path: string, { line }: Tree) =>
    warn(
      `"${path}" restricts servers in ${client.title}, but not in Toolyard. ` +
        'Remove the entries that must not run, or give them "enabled": false.',
      line,
    );
  const toolRule = (path: string, { line }: Tree) =>
    warn(
      `"${path}" restricts tools in its own client, but not in Toolyard. ` +
        'Give the extensions concerned "excluded_tools", or use the "guards" section.',
      line,
    );
  for (const [path, open] of SERVER_RULES) {
    const tree = setAt(root, path);
    if (tree && !open.includes(toValue(tree))) serverRule(path, tree);
  }
  if (client.variables === 'native') return;

  switchOffServers(root, extensions, serverRule);
  for (const path of TOOL_RULES) {
    const tree = setAt(root, path);
    if (tree) toolRule(path, tree);
  }
  // Claude Code's `permissions` is a map that may only allow; opencode's is a list of rules.
  const rules = setAt(root, 'permissions');
  if (rules?.kind === 'list') toolRule('permissions', rules);
  for (const [pattern, value] of entriesOf(child(root, 'tools'))) {
    if (toValue(value) !== false) continue;
    const applied = switchOffTools(pattern, extensions, isClient(client, 'opencode'));
    if (!applied && /[*?]/.test(pattern)) toolRule('tools', value);
  }
  for (const [path, advice] of UNREAD) {
    const tree = setAt(root, path);
    if (tree) warn(`"${path}" is ignored. ${advice}`, tree.line);
  }
}

/** The first value at a path that is not empty. A `*` is any key, and VS Code writes a path as one key. */
function setAt(root: Tree, path: string): Tree | undefined {
  let found = [root];
  for (const key of path.split('.')) {
    found = found.flatMap((tree) =>
      key === '*' ? entriesOf(tree).map(([, value]) => value) : (child(tree, key) ?? []),
    );
  }
  return [child(root, path), ...found].find((tree) => tree && !isEmpty(tree));
}

function switchOffServers(
  root: Tree,
  extensions: ExtensionConfig[],
  unapplied: (path: string, tree: Tree) => void,
): void {
  /** Claude Code's managed lists name a server as `{ serverName }`, or by its command or URL. */
  const namesIn = (path: string) => {
    const tree = child(root, ...path.split('.'));
    if (!tree) return undefined;
    const items = tree.kind === 'list' ? tree.items : [tree];
    const names = items.flatMap((item) => textOf(child(item, 'serverName') ?? item) ?? []);
    const isWhole = names.length === items.length;
    if (!isWhole) unapplied(path, tree);
    return { names, isWhole };
  };
  const allowed = (namesIn('mcp.allowed') ?? namesIn('allowMCPServers'))?.names;
  const managed = namesIn('allowedMcpServers');
  const excluded = [...EXCLUDING, 'deniedMcpServers'].flatMap((path) => namesIn(path)?.names ?? []);
  for (const extension of extensions) {
    // An empty list allows every server in Gemini CLI, and none in Claude Code.
    const isAllowed =
      (!allowed?.length || allowed.includes(extension.name)) &&
      (!managed?.isWhole || managed.names.includes(extension.name));
    if (!isAllowed || excluded.includes(extension.name)) extension.enabled = false;
  }
}

/** opencode names a tool `server_tool`, and all tools of some servers with a closing `*`. */
function switchOffTools(
  pattern: string,
  extensions: ExtensionConfig[],
  namesServers: boolean,
): boolean {
  let applied = false;
  for (const extension of extensions) {
    const prefix = `${extension.name.replace(/[^\w-]/g, '_')}_`;
    const isWhole = pattern.endsWith('*')
      ? [prefix, `${extension.name}_`].some((start) => start.startsWith(pattern.slice(0, -1)))
      : namesServers && pattern === extension.name;
    const isOne = [prefix, `${extension.name}_`].some((start) => pattern.startsWith(start));
    if (isWhole) {
      extension.enabled = false;
      applied = true;
    } else if (isOne && !/[*?]/.test(pattern)) {
      extension.excluded_tools = [
        ...(extension.excluded_tools ?? []),
        pattern.slice(prefix.length),
      ];
      applied = true;
    }
  }
  return applied;
}
