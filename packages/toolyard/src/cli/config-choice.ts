import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolyardHome } from '@toolyard/sdk/node';
import { usageError } from './usage-error.js';

const CONFIG_NAMES = ['toolyard.yaml', 'toolyard.yml'];

/** Which config a command uses. */
export class ConfigChoice {
  constructor(private readonly named?: string) {}

  /** The config file, if one was named or is in a usual place. */
  find(): string | undefined {
    const usual = ['.', toolyardHome()].flatMap((folder) =>
      CONFIG_NAMES.map((name) => join(folder, name)),
    );
    return this.named ?? (process.env.TOOLYARD_CONFIG || usual.find((path) => existsSync(path)));
  }

  require(): string {
    const config = this.find();
    if (config !== undefined) return config;
    throw usageError(
      'There is no toolyard.yaml here. Name a config with --config FILE: that of Claude Desktop, Cursor, VS Code, Goose and others works as it is.',
      'CONFIG_INVALID',
    );
  }

  /** The file that an edit goes to, which may not exist yet. */
  toEdit(): string {
    return this.find() ?? join(toolyardHome(), 'toolyard.yaml');
  }
}
