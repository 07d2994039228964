import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig } from '@toolyard/config';
import { MemberEditor } from '@toolyard/config/edit';
import { memorySecretStore } from '@toolyard/core';
import { scratchFolder } from '../../../test-support/scratch.js';
import { userFileOf } from '../src/clients/client-files.js';
import { type ClientName, clientNamed } from '../src/clients/clients.js';
import { readClientFile } from '../src/clients/read-client-file.js';
import { gatewayCommand } from '../src/install/gateway-command.js';
import { installClient } from '../src/install/install-client.js';
import { uninstallClient } from '../src/install/uninstall-client.js';
import { writeDesktop, writeWithFolders } from './desktop.js';

export const OWN = { node: '/opt/node/bin/node', program: '/opt/toolyard/bin/toolyard.js' };

/** One client in a scratch home, with this file, with none for `null`, or with the usual desktop. */
export function installing(name: ClientName, content?: string | Uint8Array | null) {
  const folder = scratchFolder();
  const user = join(folder, 'user');
  const desktop = { platform: process.platform, environment: {}, home: user, folder };
  const client = clientNamed(name);
  const target = userFileOf(client, desktop);
  const { path } = target;
  if (content === undefined) writeDesktop(user);
  else if (content !== null) writeWithFolders(path, content);
  const home = join(folder, 'home');
  const extensions = [];
  const text = () => readFileSync(path, 'utf8');

  return {
    folder,
    user,
    home,
    path,
    extensions,
    text,
    bytes: () => readFileSync(path),
    data: () => new MemberEditor(path).get(text()),
    entries: () => parseConfig(readFileSync(path), { file: path }).extensions,
    edit: (change) => writeFileSync(path, change(text())),
    /** Puts the client's servers of these names, or all of them, into the shared set. */
    async share(...names) {
      const { entries } = await readClientFile(target, desktop);
      extensions.push(...entries.filter((it) => names.length === 0 || names.includes(it.name)));
    },
    install({ config = join(folder, 'toolyard.yaml'), secrets, ...options } = {}) {
      writeFileSync(config, '', { flag: 'a' });
      const environment = { TOOLYARD_HOME: options.home ?? home };
      const command = gatewayCommand({ ...OWN, environment }, [config]);
      const gateway = {
        command,
        config: { extensions, sections: {} },
        secrets: secrets ?? memorySecretStore(),
      };
      return installClient(client, gateway, { desktop, home, ...options });
    },
    uninstall: async (options = {}) =>
      (await uninstallClient(client, { desktop, home, ...options }))[0],
  };
}
