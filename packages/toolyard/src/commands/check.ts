import { type MalwareTreeCheck, malwareCheckFromConfig } from '@toolyard/guard-malware';
import { paint, printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';
import { readSection } from '../sections/read-section.js';
import { checkSection } from '../wiring/check-sections.js';
import { baseFolderOf, readConfig } from '../wiring/config-source.js';

const COLOURS = { clean: 'green', blocked: 'red', unknown: 'yellow' } as const;

export async function check(
  session: Session,
  command: string[],
  { deep }: { deep?: boolean } = {},
): Promise<void> {
  const malware = await readingConfig(configuredCheck(session.config.files()));
  const report = deep
    ? await (await import('./check-deep.js')).checkDeep(malware, command, session.signal)
    : await malware.check(command, { signal: session.signal });
  const each = report.packages.map(
    ({ ecosystem, name, version }) => `${ecosystem} ${name}${version ? ` ${version}` : ''}`,
  );
  const packages =
    deep && each.length > 1
      ? [`${each.length} packages, dependencies included. --json lists them.`]
      : each;
  const lines = [
    ...(packages.length > 0 || report.verdict !== 'clean' || report.allowed
      ? packages
      : ['The command installs no package.']),
    ...report.reasons,
    ...(report.allowed ?? []),
  ];
  session.output.result(
    report,
    () =>
      `${paint(COLOURS[report.verdict], report.verdict)}\n${printable(lines.map((line) => `  ${line}`).join('\n'))}`,
  );
  if (report.verdict !== 'clean') session.exitCode = 1;
}

/** It also checks where the config switches the guard off, and with no store, so the verdict is fresh. */
async function configuredCheck(config: string[]): Promise<MalwareTreeCheck> {
  const read = await readConfig({ config });
  // With a fault in any guard nothing would be launched, so "clean" would mislead.
  for (const name of ['guards.env', 'guards.access']) await checkSection(read, name, { config });
  const raw = readSection(read, 'guards.malware');
  return malwareCheckFromConfig(raw === false ? undefined : raw, {
    baseFolder: baseFolderOf({ config }),
  });
}
