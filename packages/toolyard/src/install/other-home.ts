import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MemberEditor } from '@toolyard/config/edit';
import type { ClientFile } from '../clients/client-files.js';
import type { Desktop } from '../clients/clients.js';
import { Backups } from './backups.js';
import { cannotEdit } from './client-file.js';
import { type WrittenGateway, writtenGateway } from './gateway-entry.js';
import { listedIn } from './listed-entries.js';

/** The entries of a client's file that are of the kind that `install` writes, by name. */
export function gatewaysIn({ client, path }: ClientFile, text: string): [string, WrittenGateway][] {
  return listedIn(client, new MemberEditor(path).get(text)).flatMap(({ name, fields }) => {
    const gateway = writtenGateway(fields);
    return gateway ? [[name, gateway]] : [];
  });
}

/** For a file that has no backup here. Only the home that has it can give the taken entries back. */
export function refuseOtherHome(target: ClientFile, text: string, desktop: Desktop): void {
  const { client, path } = target;
  for (const [, { home }] of gatewaysIn(target, text)) {
    const backups = new Backups(home ?? join(desktop.home, '.toolyard'), client.name);
    if (!existsSync(backups.pathOf(path))) continue;
    const setting = home ? `set to ${home}` : 'unset';
    throw cannotEdit(
      path,
      `Its backup is in another of Toolyard's homes. Run "toolyard uninstall ${client.name}" with TOOLYARD_HOME ${setting}.`,
    );
  }
}
