import type { ExtensionConfig } from '@toolyard/core';
import type { Warn } from '../problems.js';
import { child, entriesOf, type Tree, textOf, toValue } from '../syntax/tree.js';

/** Where other clients restrict tools by rules that have no equal in an extension's entry. */
const UNAPPLIED = [
  'excludeTools',
  'tools.exclude',
  'permissions.deny',
  'permissions.ask',
  'permission',
  'agent.profiles',
];

/** Applies what Gemini CLI, Claude Code and opencode say of servers outside their entries. */
export function applyFileRestrictions(root: Tree, extensions: ExtensionConfig[], warn: Warn): void {
  const at = (path: string) => child(root, ...path.split('.'));
  const allowed = namesIn(at('mcp.allowed') ?? at('allowMCPServers'));
  const excluded = ['mcp.excluded', 'excludeMCPServers', 'disabledMcpjsonServers'].flatMap(
    (path) => namesIn(at(path)) ?? [],
  );
  for (const extension of extensions) {
    const isAllowed = !allowed?.length || allowed.includes(extension.name);
    if (!isAllowed || excluded.includes(extension.name)) extension.enabled = false;
  }

  const unapplied = (key: string, tree: Tree) =>
    warn(
      `${key} restricts tools in its own client, but not in Toolyard. ` +
        'Give the extensions concerned "excluded_tools", or use the "guards" section.',
      tree.line,
    );
  for (const path of UNAPPLIED) {
    const tree = at(path);
    if (tree && !(tree.kind === 'list' && tree.items.length === 0)) unapplied(`"${path}"`, tree);
  }
  for (const [pattern, value] of entriesOf(at('tools'))) {
    if (toValue(value) !== false) continue;
    if (!switchOff(pattern, extensions) && pattern.includes('*')) unapplied('"tools"', value);
  }
}

/** opencode names a tool `server_tool`, and all tools of some servers with a closing `*`. */
function switchOff(pattern: string, extensions: ExtensionConfig[]): boolean {
  let applied = false;
  for (const extension of extensions) {
    const prefix = `${extension.name}_`;
    if (pattern.endsWith('*') && prefix.startsWith(pattern.slice(0, -1))) {
      extension.enabled = false;
      applied = true;
    } else if (pattern.startsWith(prefix) && !pattern.includes('*')) {
      extension.excluded_tools = [
        ...(extension.excluded_tools ?? []),
        pattern.slice(prefix.length),
      ];
      applied = true;
    }
  }
  return applied;
}

function namesIn(tree: Tree | undefined): string[] | undefined {
  return tree?.kind === 'list' ? tree.items.flatMap((item) => textOf(item) ?? []) : undefined;
}
