import { extensionKey, nearNames } from '@toolyard/core';
import { checkLock, type LockEntry, type LockReport } from '@toolyard/lock';
import { systemSecretStore } from '@toolyard/store-keyring';
import { printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { LockProject } from '../locking/lock-project.js';
import { renderLock } from '../locking/render-lock.js';

interface Flags {
  update?: string | true;
  check?: boolean;
  dryRun?: boolean;
}

export async function lock(session: Session, flags: Flags): Promise<void> {
  const { config, signal } = session;
  const project = await readingConfig(
    LockProject.open(config.requireFiles(), systemSecretStore(), signal),
  );
  const entries = await readingConfig(project.entries({ offline: flags.check }));
  await readingConfig(
    flags.check ? check(session, project, entries) : write(session, project, entries, flags),
  );
}

async function check(session: Session, project: LockProject, entries: LockEntry[]): Promise<void> {
  const report = await checkLock(entries, project.files);
  const differs = report.unused.length > 0 || report.entries.some((it) => it.status === 'missing');
  const ok = conclude(session, project, report, 'unused', differs);
  if (differs)
    session.output.note(`${project.path} is out of date. Run: ${session.config.command('lock')}`);
  else if (ok && report.entries.length > 0)
    session.output.note(`${project.path} matches the config.`);
}

async function write(
  session: Session,
  project: LockProject,
  entries: LockEntry[],
  { update, dryRun = false }: Flags,
): Promise<void> {
  const { output } = session;
  const named = typeof update === 'string' ? entriesNamed(update, entries) : undefined;
  const { changed, ...report } = await project.update(entries, {
    dryRun,
    renews: () => update !== undefined,
    onEntry: ({ name }) => output.activity(`Locking ${name}…`),
    ...(named && { includes: (entry) => named.includes(entry), releases: () => false }),
  });
  const facts = { ...report, changed: changed && !dryRun };
  conclude(session, project, facts, dryRun ? 'would drop' : 'dropped', false);
  if (dryRun) output.note('Nothing was changed.');
  else if (changed) output.note(`Wrote ${project.path}.`);
}

/** Prints a report and sets the exit status. Says whether all is well. */
function conclude(
  session: Session,
  { path, settings }: LockProject,
  report: LockReport,
  unused: string,
  differs: boolean,
): boolean {
  const { output } = session;
  const having = (...statuses: string[]) =>
    report.entries.filter((it) => statuses.includes(it.status));
  const refused = settings?.required ? having('unlockable').map(({ name }) => name) : [];
  const ok = !differs && refused.length === 0 && having('blocked', 'failed').length === 0;
  output.result({ ok, file: path, ...report }, () =>
    printable(renderLock(report, unused, settings?.allow_scripts ?? [])),
  );
  for (const { name, warnings = [] } of report.entries)
    for (const warning of warnings) output.warn(`${name}: ${warning}`);
  if (refused.length > 0) output.error(`lock.required will refuse to start ${refused.join(', ')}.`);
  if (report.entries.length === 0) output.note('No entry fetches packages from npm or PyPI.');
  if (!ok) session.exitCode = 1;
  return ok;
}

/** A plugin's name stands for all its versions. */
function entriesNamed(typed: string, entries: readonly LockEntry[]): LockEntry[] {
  const named = entries.filter(({ name }) =>
    [name, name.replace(/@\d.*/, '')].some((it) => extensionKey(it) === extensionKey(typed)),
  );
  if (named.some(({ launch }) => launch.kind !== 'none')) return named;
  if (named.length > 0) throw usageError(`"${typed}" fetches no packages from npm or PyPI.`);
  const names = entries.filter(({ launch }) => launch.kind !== 'none').map(({ name }) => name);
  const [near] = nearNames(typed, names);
  const advice = near
    ? `Did you mean "${near}"?`
    : `Name one of its entries: ${names.slice(0, 20).join(', ') || 'it has none to lock'}.`;
  throw usageError(`The config has no "${typed}". ${advice}`, 'NOT_FOUND');
}
