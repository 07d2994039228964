import { existsSync, realpathSync } from 'node:fs';
import { toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import { refusePipes } from '../cli/refuse-pipes.js';
import type { Session } from '../cli/session.js';
import { shellWord } from '../cli/shell-word.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { type Client, thisDesktop } from '../clients/clients.js';
import { identityOf } from '../clients/server-identity.js';
import { forEachClient } from '../install/each-client.js';
import { gatewayCommand } from '../install/gateway-command.js';
import { type Installed, installClient } from '../install/install-client.js';
import type { Gateway } from '../install/plan-install.js';
import { readConfig } from '../wiring/config-source.js';

/** Every client has these, and passes them on. */
const EVERYWHERE = /^(?:HOME|USER|LOGNAME|SHELL|PATH|USERPROFILE|USERNAME|(?:LOCAL)?APPDATA)$/;

export async function install(
  session: Session,
  names: readonly string[],
  { dryRun = false }: { dryRun?: boolean },
): Promise<void> {
  const { output } = session;
  const files = session.config.requireFiles();
  refusePipes(files);
  refuseIfInDoubt(session);
  const config = await readingConfig(readConfig({ config: files }));
  const program = realpathSync(process.argv[1] ?? '');
  const own = { node: process.execPath, program, environment: process.env };
  const gateway: Gateway = {
    command: gatewayCommand(own, files),
    config,
    secrets: systemSecretStore(),
    choice: session.config,
  };
  const { configs } = gateway.command;
  const warnings = [...gateway.command.warnings, ...(await onlyInThisShell(gateway))];
  const options = { desktop: thisDesktop(), home: toolyardHome(), dryRun };

  const reports = await forEachClient(
    session,
    names,
    async (client) => [await installClient(client, gateway, options)],
    (client, result) => describe(client, result, dryRun),
  );
  const hasChanged = reports.some((report) => 'changed' in report && report.changed);
  const next = dryRun ? 'Nothing was changed.' : 'Restart each client to use it.';
  output.result({ dryRun, configs, clients: reports, warnings }, () =>
    hasChanged ? `The gateway serves ${configs.join(' and ')}. ${next}` : '',
  );
  if (hasChanged && !output.json) for (const warning of warnings) output.warn(warning);
}

/** Clients would run a project's config from now on, wherever they are, in place of the user's. */
function refuseIfInDoubt({ config }: Session): void {
  if (!config.isProjects() || !existsSync(config.own())) return;
  throw usageError(
    `Nothing was changed, as this folder has a config besides your own. For your own, add --config ${shellWord(config.own())}. If you trust this folder's, add --config ${config.require()}.`,
  );
}

async function onlyInThisShell({ config, secrets, command }: Gateway): Promise<string[]> {
  const warnings: string[] = [];
  for (const entry of config.extensions.filter(({ enabled }) => enabled !== false)) {
    for (const name of (await identityOf(entry, secrets, {})).needs) {
      if (process.env[name] === undefined || name in command.variables || EVERYWHERE.test(name))
        continue;
      warnings.push(
        `"${entry.name}" needs ${name}, which this shell has and a client may not. Run: toolyard secret set ${name}`,
      );
    }
  }
  return warnings;
}

function describe({ title }: Client, result: Installed, dryRun: boolean): string[] {
  const { file, changed, entry, taken, returned, left, backup } = result;
  const state = changed ? (dryRun ? 'would start' : 'now starts') : 'already starts';
  return [
    `${title} ${state} the gateway, as "${entry}" in ${file}`,
    ...(taken.length > 0 ? [`  Taken over: ${taken.join(', ')}`] : []),
    ...(returned.length > 0 ? [`  Put back: ${returned.join(', ')}`] : []),
    ...left.map(({ name, reason }) => `  Left in place: ${name}. ${reason}`),
    ...(changed && !dryRun ? [`  Backup: ${backup}`] : []),
  ];
}
