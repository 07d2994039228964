import type { LockEntryReport, LockReport } from '@toolyard/lock';

const SAID: Readonly<Record<LockEntryReport['status'], string>> = {
  added: 'locked',
  updated: 'updated',
  kept: 'unchanged',
  missing: 'not in the lock',
  unlockable: 'not locked',
  blocked: 'blocked',
  failed: 'failed',
};

/** A report for people. `unused` says what becomes of the trees that no entry uses. */
export function renderLock(report: LockReport, unused: string, allowed: readonly string[]): string {
  return [
    ...report.entries.flatMap((entry) => [headline(entry), ...details(entry, allowed)]),
    ...report.unused.map((key) => `${unused}: ${key}`),
  ].join('\n');
}

/** One line on an entry. */
export function headline({ name, status, reason, roots, packages, tree }: LockEntryReport): string {
  if (roots) {
    const count = `${packages} ${packages === 1 ? 'package' : 'packages'}`;
    return `${name}: ${SAID[status]}, ${roots.join(', ')} (${count})`;
  }
  const after = tree
    ? ' The tree that was locked before stays.'
    : status === 'blocked'
      ? ' It is not locked.'
      : '';
  return `${name}: ${SAID[status]}.${reason ? ` ${reason}` : ''}${after}`;
}

/** What the lock has to say on a tree's install scripts, given the packages that may run theirs. */
export function scriptsNote({ installScripts = [] }: LockEntryReport, allowed: readonly string[]) {
  const [on, off] = [true, false].map((wanted) =>
    installScripts.filter((name) => allowed.includes(name) === wanted).join(', '),
  );
  return [
    ...(on ? [`Install scripts that will run: ${on}.`] : []),
    ...(off
      ? [
          `Install scripts that will not run: ${off}. If it needs one, add it to lock.allow_scripts.`,
        ]
      : []),
  ];
}

function details(entry: LockEntryReport, allowed: readonly string[]): string[] {
  const changes = (entry.changes ?? []).map(({ name, ...sides }) => {
    const [from, to] = [sides.from.join(', '), sides.to.join(', ')];
    if (!from) return `+ ${name} ${to}`;
    if (!to) return `- ${name} ${from}`;
    return from === to
      ? `! ${name} ${to} has other hashes than before`
      : `~ ${name} ${from} -> ${to}`;
  });
  return [...changes, ...scriptsNote(entry, allowed)].map((line) => `  ${line}`);
}
