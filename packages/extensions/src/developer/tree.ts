import type { Dirent } from 'node:fs';
import { readdir, readFile, readlink, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ifMissing } from '@toolyard/sdk/node';
import ignore, { type Ignore } from 'ignore';
import { z } from 'zod';
import { textResult } from '../tool-results.js';
import { pathSchema } from './read-file.js';
import type { Workspace } from './workspace.js';

const MAX_ENTRIES = 1000;
const CLOSED_FOLDERS = new Set(['.git', 'node_modules']);

/** A folder that is to be listed, with the `.gitignore` rules in force above it. */
interface Folder {
  path: string;
  level: number;
  rules: { base: string; matcher: Ignore }[];
  lines: Line[];
}

interface Line {
  text: string;
  children?: Line[];
}

export function addTree(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    'tree',
    {
      title: 'List a folder',
      description:
        'Lists the files and folders in a directory as an indented tree. It does not open .git, node_modules, what .gitignore names, or symbolic links.',
      inputSchema: {
        path: pathSchema.optional(),
        depth: z.int().min(1).optional().describe('How many levels to list. Default 3'),
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ path = '.', depth = 3 }, { signal }) => {
      const real = await workspace.locate(path);
      if (!(await stat(real).catch(ifMissing))?.isDirectory()) {
        throw new Error(`${path} is not a folder.`);
      }
      return textResult(await listTree(real, depth, signal, workspace));
    },
  );
}

/** Goes level by level, so that the limit cuts the deepest entries and not the last folders. */
async function listTree(
  root: string,
  depth: number,
  signal: AbortSignal,
  workspace: Workspace,
): Promise<string> {
  const top: Line[] = [];
  const queue: Folder[] = [{ path: root, level: 1, rules: [], lines: top }];
  let room = MAX_ENTRIES;
  for (const folder of queue) {
    signal.throwIfAborted();
    const entries = await entriesOf(folder);
    const rules = await rulesOf(folder, entries);
    for (const entry of entries) {
      const path = join(folder.path, entry.name);
      const ignored = isIgnored(path, entry, rules);
      if (ignored && !entry.isDirectory()) continue;
      if (room-- === 0) {
        return `${render(top)}[Cut at ${MAX_ENTRIES} entries. List a folder further down.]`;
      }
      const line: Line = { text: await label(path, entry, ignored) };
      folder.lines.push(line);
      if (
        entry.isDirectory() &&
        !ignored &&
        folder.level < depth &&
        !(await workspace.hides(path))
      ) {
        line.children = [];
        queue.push({ path, level: folder.level + 1, rules, lines: line.children });
      }
    }
  }
  return render(top) || '[The folder is empty.]';
}

async function entriesOf(folder: Folder): Promise<Dirent[]> {
  try {
    const entries = await readdir(folder.path, { withFileTypes: true });
    return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
  } catch (error) {
    folder.lines.push({ text: `[Cannot be listed: ${Object(error).code}]` });
    return [];
  }
}

async function rulesOf({ path, rules }: Folder, entries: Dirent[]): Promise<Folder['rules']> {
  if (!entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) return rules;
  const patterns = await readFile(join(path, '.gitignore'), 'utf8');
  return [...rules, { base: path, matcher: ignore({ allowRelativePaths: true }).add(patterns) }];
}

function isIgnored(path: string, entry: Dirent, rules: Folder['rules']): boolean {
  if (CLOSED_FOLDERS.has(entry.name)) return true;
  for (const { base, matcher } of rules.toReversed()) {
    const name = relative(base, path).replaceAll(sep, '/') + (entry.isDirectory() ? '/' : '');
    const { ignored, unignored } = matcher.test(name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

async function label(path: string, entry: Dirent, ignored: boolean): Promise<string> {
  const plain = (name: string) => (/\p{Cc}/u.test(name) ? JSON.stringify(name) : name);
  const name = plain(entry.name);
  if (entry.isSymbolicLink()) return `${name} -> ${plain(await readlink(path))}`;
  return entry.isDirectory() ? `${name}/${ignored ? ' (ignored)' : ''}` : name;
}

function render(lines: Line[], indent = ''): string {
  return lines
    .map(({ text, children = [] }) => `${indent}${text}\n${render(children, `${indent}  `)}`)
    .join('');
}
