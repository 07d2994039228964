import { readlink, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ifMissing } from '../error-code.js';

const MAX_LINKS = 40;

/** The part of the file system that the file tools may use. */
export class Workspace {
  #writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly allowedPaths: readonly string[],
  ) {}

  /** The real place of a path, which need not exist. Throws if that is out of bounds. */
  async locate(path: string): Promise<string> {
    const real = await follow(this.#absolute(path));
    for (const root of [this.folder, ...this.allowedPaths]) {
      if (contains(await follow(this.#absolute(root)), real)) return real;
    }
    throw new Error(
      `${path} is outside the working directory ${this.folder}, or a symbolic link leads it there. ` +
        "The user can allow it with DEVELOPER_ALLOWED_PATHS in the developer extension's envs.",
    );
  }

  /** Runs changes one at a time, so that two edits of one file both count. */
  inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.#writes.then(change, change);
    this.#writes = result;
    return result;
  }

  #absolute(path: string): string {
    return resolve(this.folder, path.replace(/^~(?=$|[/\\])/, homedir));
  }
}

/** Like `realpath`, but also for a file yet to be made and for a link whose target is missing. */
async function follow(path: string, links = 0): Promise<string> {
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

function contains(root: string, path: string): boolean {
  const steps = relative(root, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}
