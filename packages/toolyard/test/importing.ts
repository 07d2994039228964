import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigFile } from '@toolyard/config/edit';
import { memorySecretStore } from '@toolyard/core';
import { scratchFolder } from '../../../test-support/scratch.js';
import { writeWithSecrets } from '../src/cli/write-with-secrets.js';
import { userFileOf } from '../src/clients/client-files.js';
import { clientNamed } from '../src/clients/clients.js';
import { importedEntries } from '../src/clients/imported-entries.js';
import { type Agree, gather } from '../src/import/gather.js';
import { planImport } from '../src/import/plan-import.js';
import { chooseSources } from '../src/import/sources.js';
import { writeWithFolders } from './desktop.js';

/** An empty home and project, and the steps of `toolyard import` in this process. */
export function importing() {
  const home = scratchFolder();
  const folder = join(home, 'project');
  mkdirSync(folder);
  const desktop = { platform: process.platform, environment: {}, home, folder };
  const path = join(home, '.toolyard', 'toolyard.yaml');
  const secrets = memorySecretStore();
  const fileOf = (client: string) => userFileOf(clientNamed(client), desktop);
  const open = () => ConfigFile.open(path, { create: true });

  async function plan(args: string[] = [], agree?: Agree) {
    const file = await open();
    const target = { file, config: file.config, secrets, desktop };
    const readings = await gather(chooseSources(args, desktop).sources, desktop, agree);
    const planned = await planImport(readings, target);
    return { ...planned, readings, write: () => writeWithSecrets(file, planned.secrets, secrets) };
  }

  return {
    desktop,
    path,
    secrets,
    fileOf,
    plan,
    text: () => (existsSync(path) ? readFileSync(path, 'utf8') : ''),
    /** Writes a client's file, or a file of the project. */
    put: (where: string, content: string | object) =>
      writeWithFolders(
        clientNamed(where) ? fileOf(where).path : join(folder, where),
        typeof content === 'string' ? content : JSON.stringify(content),
      ),
    async run(args?: string[], agree?: Agree) {
      const planned = await plan(args, agree);
      await planned.write();
      const { extensions } = (await open()).config;
      const entries = Object.fromEntries(extensions.map((entry) => [entry.name, entry]));
      return {
        ...planned,
        entries,
        names: Object.keys(entries),
        said: planned.warnings.join('\n'),
      };
    },
    compare: async (client: string) =>
      importedEntries(fileOf(client), (await open()).config, desktop, secrets),
  };
}
