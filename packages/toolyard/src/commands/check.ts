import { malwareCheck } from '@toolyard/guard-malware';
import { paint, printable } from '../cli/output.js';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';
import { readConfig } from '../wiring/config-source.js';
import { buildGuards } from '../wiring/guards.js';

const COLOURS = { clean: 'green', blocked: 'red', unknown: 'yellow' } as const;

export async function check(session: Session, command: string[]): Promise<void> {
  const source = { config: session.findConfig() };
  const { sections } = await readingConfig(readConfig(source));
  // No store is given, so that the verdict is always a fresh one.
  const { malware = malwareCheck() } = await readingConfig(buildGuards(sections.guards, source));
  const report = await malware.check(command, { signal: session.signal });
  const packages = report.packages.map(
    ({ ecosystem, name, version }) => `${ecosystem} ${name}${version ? ` ${version}` : ''}`,
  );
  const lines = [
    ...(packages.length > 0 || report.verdict !== 'clean'
      ? packages
      : ['The command installs no package.']),
    ...report.reasons,
  ];
  session.output.result(
    report,
    () =>
      `${paint(COLOURS[report.verdict], report.verdict)}\n${printable(lines.map((line) => `  ${line}`).join('\n'))}`,
  );
  if (report.verdict !== 'clean') session.exitCode = 1;
}
