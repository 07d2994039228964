import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { expandHome, ifMissing } from '@toolyard/sdk/node';

const MAX_LINKS = 40;

export function absolute(folder: string, path: string): string {
  return resolve(folder, expandHome(path));
}

/** Like `realpath`, but also for a file yet to be made and for a link whose target is missing. */
export async function follow(path: string, links = 0): Promise<string> {
  const real = await realpath(path).catch(ifMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  if (links > MAX_LINKS) throw new Error(`${path} is in a loop of symbolic links.`);
  const parent = await follow(dirname(path), links);
  const joined = join(parent, basename(path));
  const target = await readlink(joined).catch(ifMissing);
  if (target === undefined) return joined;
  // Not resolved as text: after another link, a `..` in the target leads somewhere else.
  return follow(isAbsolute(target) ? target : parent + sep + target, links + 1);
}

export function contains(root: string, path: string): boolean {
  const steps = relative(root, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}
