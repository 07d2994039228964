import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ConfigFile } from '@toolyard/config/edit';
import { systemSecretStore } from '@toolyard/store-keyring';
import { importCommand } from '../cli/no-config.js';
import { printable } from '../cli/output.js';
import { confirm } from '../cli/prompts.js';
import type { Session } from '../cli/session.js';
import { shellWord } from '../cli/shell-word.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { writeWithSecrets } from '../cli/write-with-secrets.js';
import { type Desktop, thisDesktop } from '../clients/clients.js';
import { type Agree, gather, type Reading } from '../import/gather.js';
import { type Plan, planImport } from '../import/plan-import.js';
import { renderPlan, renderProject, reportOf } from '../import/report.js';
import { chooseSources } from '../import/sources.js';
import { readConfig } from '../wiring/config-source.js';

export async function importServers(
  session: Session,
  args: string[],
  { dryRun = false, yes = false },
): Promise<void> {
  const { output, signal } = session;
  const desktop = thisDesktop();
  const path = resolve(session.config.toEdit());
  const file = await readingConfig(ConfigFile.open(path, { create: true }));
  const files = session.config.files().filter((it) => resolve(it) !== path || existsSync(path));
  const config = await readingConfig(readConfig({ config: files }));
  const canAsk = output.interactive && !output.json && !yes && !dryRun;
  const readings = await readSources(session, args, desktop, canAsk);
  const target = { file, config, secrets: systemSecretStore(), desktop };
  const plan = await planImport(readings, target);
  const added = plan.servers.filter(({ isNew }) => isNew).length;
  const what = `${added} server${added === 1 ? '' : 's'} to ${path}`;
  if (added > 0 && session.config.isProjects()) {
    const own = shellWord(session.config.own());
    plan.warnings.push(`The servers go to this folder's config. For your own, add --config ${own}`);
  }
  const report = { config: path, written: false, ...reportOf(plan, readings) };

  if (!output.json) {
    output.print(renderPlan(plan));
    for (const warning of plan.warnings) output.warn(warning);
    for (const { source, status, error } of readings) {
      if (error) output.error(error);
      if (status !== 'skipped') continue;
      output.note(
        `Skipped this project's servers in ${source.path}. If you trust them, run: ${importCommand(source.path)}`,
      );
    }
  }
  if (added === 0) {
    const lines = [`There is nothing to add to ${path}.`, nextStep(session, plan)];
    return output.result(report, () => lines.join('\n').trimEnd());
  }
  if (dryRun) {
    const diff = file.diff();
    return output.result({ ...report, diff }, () =>
      printable(`\n${diff}\nThis would add ${what}.`),
    );
  }
  if (!yes && !canAsk)
    throw usageError(`Nothing was changed. Pass --yes to add ${what}.`, undefined, report);
  if (!yes && !(await confirm(`Add ${what}?`, signal))) {
    session.exitCode = 1;
    return output.print('Nothing was changed.');
  }
  await writeWithSecrets(file, plan.secrets, target.secrets);
  const stored = plan.secrets.size > 0 && (await target.secrets.location());
  output.result({ ...report, written: true }, () =>
    [`Added ${what}.`, stored && `Their secrets are in ${stored}.`, nextStep(session, plan)]
      .filter(Boolean)
      .join('\n'),
  );
}

/** Makes the exit status 1 if a file or client is lost, and throws if that leaves none. */
async function readSources(
  session: Session,
  args: readonly string[],
  desktop: Desktop,
  canAsk: boolean,
): Promise<Reading[]> {
  const { output, signal } = session;
  const { sources, absent } = chooseSources(args, desktop);
  const agree: Agree = (source, entries) => {
    output.note(renderProject(source, entries));
    return confirm('Do you trust this project, and want these too?', signal);
  };
  const readings = await gather(sources, desktop, canAsk ? agree : undefined);
  for (const client of absent) {
    const [path = ''] = client.userFiles(desktop);
    const source = { client, scope: 'user' as const, path, folder: desktop.folder, isNamed: false };
    const error = `${client.title} has no file at ${path}. If it keeps one elsewhere, name that file.`;
    readings.push({ source, status: 'failed', error });
  }
  if (readings.length === 0) {
    throw usageError(
      'No file of a known client was found. Name one with "toolyard import FILE", or add a server with "toolyard add".',
      'NOT_FOUND',
    );
  }
  const errors = readings.flatMap(({ error }) => error ?? []);
  if (errors.length === readings.length) throw usageError(errors.join('\n'), 'CONFIG_INVALID');
  if (errors.length > 0) session.exitCode = 1;
  return readings;
}

function nextStep({ config }: Session, { servers }: Plan): string {
  const tryThem = `To try them, run: ${config.command('doctor')}`;
  const sources = servers.flatMap(({ members }) => members.map(({ source }) => source));
  const names = sources.flatMap(({ scope, client }) => (scope === 'user' && client?.name) || []);
  const [first, ...others] = new Set(names);
  if (!first) return servers.length > 0 ? tryThem : '';
  const more = others.length > 0 ? `\nThen do the same for ${others.join(', ')}.` : '';
  return `${tryThem}\nTo have a client use them, run: ${config.command('install', first)}${more}`;
}
