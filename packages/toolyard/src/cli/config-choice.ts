import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toolyardHome } from '@toolyard/sdk/process';
import { findClientFiles } from '../clients/client-files.js';
import { thisDesktop } from '../clients/clients.js';
import { noConfigError } from './no-config.js';

const CONFIG_NAMES = ['toolyard.yaml', 'toolyard.yml'];

/** Which config a command uses. */
export class ConfigChoice {
  /** `named` has each `--config`, in order. */
  constructor(private readonly named: readonly string[] = []) {}

  /** The files that were named, or else the one in a usual place. They are merged, and the last wins. */
  files(): string[] {
    const paths = this.named.map((path) => resolve(path));
    if (paths.length > 0)
      return this.named.filter((_, at) => !paths.includes(paths[at] ?? '', at + 1));
    const usual = ['.', toolyardHome()].flatMap((folder) =>
      CONFIG_NAMES.map((name) => join(folder, name)),
    );
    const found = process.env.TOOLYARD_CONFIG || usual.find((path) => existsSync(path));
    return found === undefined ? [] : [found];
  }

  /** The same, for a command that cannot do without. Pass it as the option `config`. */
  requireFiles(): string[] {
    const files = this.files();
    if (files.length > 0) return files;
    throw noConfigError(findClientFiles(thisDesktop()));
  }

  /** The last of the files, by which to name the config. To read the config, use `files`. */
  find(): string | undefined {
    return this.files().at(-1);
  }

  require(): string {
    return this.requireFiles().at(-1) ?? '';
  }

  /** The options with which another command uses the same config. */
  flags(): string[] {
    return this.named.flatMap((path) => ['--config', path]);
  }

  /** The file that an edit goes to, which may not exist yet. */
  toEdit(): string {
    return this.find() ?? join(toolyardHome(), 'toolyard.yaml');
  }
}
