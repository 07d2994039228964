import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** The text of every page that the repository tracks, by its path from the root. */
export function markdownFiles(): Map<string, string> {
  const paths = execFileSync('git', ['ls-files', '*.md'], { encoding: 'utf8' }).trim().split('\n');
  return new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}
