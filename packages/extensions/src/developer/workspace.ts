import type { SandboxConfig } from '@toolyard/core';
import { toolyardHome } from '@toolyard/sdk/node';
import type { FileTurns } from './file-turns.js';
import type { HostFiles } from './host-files.js';
import { absolute, contains, follow } from './paths.js';
import { checkSandbox } from './sandbox-bounds.js';

/** The part of the file system that the file tools may use. */
export class Workspace {
  #writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly allowedPaths: readonly string[],
    private readonly hostFiles: HostFiles,
    private readonly turns: FileTurns,
    private readonly sandbox?: SandboxConfig,
  ) {}

  /** The real place of a path, which need not exist. Throws if that is out of bounds. */
  async locate(path: string): Promise<string> {
    const real = await follow(absolute(this.folder, path));
    if (this.sandbox) await checkSandbox(this.sandbox, this.folder, real, 'read');
    for (const root of [this.folder, ...this.allowedPaths]) {
      if (contains(await follow(absolute(this.folder, root)), real)) return real;
    }
    throw new Error(
      `${path} is outside the working directory ${this.folder}, or a symbolic link leads it there. ` +
        "The user can allow it with DEVELOPER_ALLOWED_PATHS in the developer extension's envs.",
    );
  }

  /** Whether a folder inside an allowed one must not be opened. */
  async hides(real: string): Promise<boolean> {
    return this.sandbox !== undefined && real === (await follow(toolyardHome()));
  }

  /** Like `locate`, but it also throws for what the host loads. */
  async #locateToChange(path: string): Promise<string> {
    const real = await this.locate(path);
    if (this.sandbox) await checkSandbox(this.sandbox, this.folder, real, 'write');
    const loaded = await this.hostFiles.holding(real);
    if (loaded === undefined) return real;
    throw new Error(
      `${path} is protected, because the host loads its settings or code from ${loaded}. ` +
        'Nothing was changed. Ask the user to make this change.',
    );
  }

  /** Runs changes in order and one at a time, so that two edits of one file both count. */
  change<Result>(path: string, change: (real: string) => Promise<Result>): Promise<Result> {
    const run = async (): Promise<Result> => {
      const real = await this.#locateToChange(path);
      return this.turns.take(real, () => change(real));
    };
    const result = this.#writes.then(run, run);
    this.#writes = result;
    return result;
  }
}
