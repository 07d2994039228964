import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toolyardHome } from '@toolyard/sdk/process';
import { findClientFiles } from '../clients/client-files.js';
import { thisDesktop } from '../clients/clients.js';
import { noConfigError } from './no-config.js';
import { shellWord } from './shell-word.js';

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
    const found = process.env.TOOLYARD_CONFIG || configIn('.') || configIn(toolyardHome());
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

  /** Whether the config is the working directory's, was only found there, and is not the user's own. */
  isProjects(): boolean {
    if (this.named.length > 0 || process.env.TOOLYARD_CONFIG) return false;
    return configIn('.') !== undefined && resolve('.') !== resolve(toolyardHome());
  }

  /** The user's own config in Toolyard's home, which may not exist yet. */
  own(): string {
    return configIn(toolyardHome()) ?? join(toolyardHome(), 'toolyard.yaml');
  }

  /** A command for the user to run next, with the options that make it use the same config. */
  command(...words: string[]): string {
    const flags = this.named.flatMap((path) => ['--config', path]);
    return ['toolyard', ...words, ...flags].map(shellWord).join(' ');
  }

  /** The file that an edit goes to, which may not exist yet. */
  toEdit(): string {
    return this.find() ?? this.own();
  }

  /** The files of the config that an edit goes to. The last is the one that is edited. */
  toEditWith(): string[] {
    return [...this.files().slice(0, -1), this.toEdit()];
  }
}

function configIn(folder: string): string | undefined {
  return CONFIG_NAMES.map((name) => join(folder, name)).find((path) => existsSync(path));
}
