import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { quote, type Warn } from '../problems.js';
import { child, entriesOf, type Tree } from '../syntax/tree.js';

const MAX_NAMED = 5;

/**
 * Claude Code's `.claude.json` keeps servers, and the names of those that are off, for each project.
 * Gives the file as it holds in one folder, with that project's settings at the top level.
 */
export function withProject(root: Tree, folder: string, warn: Warn): Tree {
  const projects = entriesOf(child(root, 'projects')).filter(
    ([, project]) => child(project, 'mcpServers') ?? child(project, 'disabledMcpServers'),
  );
  if (root.kind !== 'map' || projects.length === 0) return root;
  const at = (path: string | undefined) => projects.find(([key]) => resolve(key) === path)?.[1];
  const current = at(folder) ?? at(repositoryOf(folder));
  warnOfOthers(
    projects.filter(([, project]) => project !== current),
    warn,
  );

  // A project's server hides the user's server of the same name.
  const servers = new Map([root, current].flatMap((tree) => entriesOf(child(tree, 'mcpServers'))));
  const rejected = itemsOf(child(current, 'disabledMcpjsonServers'));
  const namesake = rejected.find((item) => item.kind === 'scalar' && servers.has(`${item.value}`));
  if (namesake) {
    warn(
      '"disabledMcpjsonServers" concerns the project\'s .mcp.json, so the server of the same name in this file stays on. To switch it off, name it in "disabledMcpServers".',
      namesake.line,
    );
  }
  const off = [root, current].flatMap((tree) => itemsOf(child(tree, 'disabledMcpServers')));
  const entries = new Map(root.entries)
    .set('mcpServers', { kind: 'map', entries: servers })
    .set('disabledMcpServers', { kind: 'list', items: off });
  return { ...root, entries };
}

function warnOfOthers(projects: [string, Tree][], warn: Warn): void {
  const others = projects.flatMap(([path, project]) =>
    entriesOf(child(project, 'mcpServers')).map(([name, { line }]) => ({ path, name, line })),
  );
  if (others.length === 0) return;
  const named = others
    .slice(0, MAX_NAMED)
    .map(({ name, path }) => `${quote(name)} of ${quote(path)}`);
  const more = others.length > MAX_NAMED ? ` and ${others.length - MAX_NAMED} more` : '';
  warn(
    `the servers of other "projects" are left out: ${named.join(', ')}${more}. To use one, run Toolyard in its project's folder.`,
    others[0]?.line,
  );
}

/** Claude Code files a project under the root of its Git repository. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

function itemsOf(tree: Tree | undefined): Tree[] {
  return tree?.kind === 'list' ? tree.items : [];
}
