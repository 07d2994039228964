import { toolyardHome } from '@toolyard/sdk/node';
import type { Session } from '../cli/session.js';
import { type Client, thisDesktop } from '../clients/clients.js';
import { forEachClient } from '../install/each-client.js';
import { type Uninstalled, uninstallClient } from '../install/uninstall-client.js';

export async function uninstall(
  session: Session,
  names: readonly string[],
  { dryRun = false }: { dryRun?: boolean },
): Promise<void> {
  const options = { desktop: thisDesktop(), home: toolyardHome(), dryRun };
  const reports = await forEachClient(
    session,
    names,
    (client) => uninstallClient(client, options),
    (client, result) => describe(client, result, dryRun),
  );
  const hasChanged = reports.some((it) => 'outcome' in it && it.outcome !== 'not-installed');
  const next = dryRun ? 'Nothing was changed.' : 'Restart each client that is running.';
  session.output.result({ dryRun, clients: reports }, () => (hasChanged ? next : ''));
}

function describe({ title }: Client, result: Uninstalled, dryRun: boolean): string[] {
  const { file, outcome, returned } = result;
  const is = dryRun ? 'would be' : 'is';
  const summary = {
    restored: `${file} ${is} as it was before the install.`,
    merged: `the gateway ${is} taken out of ${file}, and the edits since the install stay.`,
    removed: `${file} ${is} removed, as there was no such file before the install.`,
    'not-installed': `there is no install to undo in ${file}.`,
  }[outcome];
  return [
    `${title}: ${summary}`,
    ...(returned.length > 0 ? [`  Put back: ${returned.join(', ')}`] : []),
  ];
}
