import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const NOT_OURS = /^(node_modules|dist|bundle|vendor|\.(?!changeset$).*)$/;

/** The text of every page of the repository, by its path from the root. */
export function markdownFiles(): Map<string, string> {
  return new Map(pagesIn('.').map((path) => [path, readFileSync(path, 'utf8')]));
}

function pagesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory()) return NOT_OURS.test(entry.name) ? [] : pagesIn(path);
    return entry.name.endsWith('.md') ? [path] : [];
  });
}
