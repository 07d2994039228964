import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Findings } from './checks/findings.js';
import { watchLeftovers } from './checks/leftovers.js';

interface Scratch {
  folder: string;
  findings: Findings;
  /** Reports what this process has more of than at the start. */
  auditLeftovers(): Promise<void>;
}

/** Runs a soak with Toolyard's home and temporary files in a new folder, which is then removed. */
export async function inScratch<Report>(
  run: (scratch: Scratch) => Promise<Report>,
): Promise<Report> {
  const folder = mkdtempSync(join(tmpdir(), 'toolyard-soak-'));
  const temporary = join(folder, 'tmp');
  mkdirSync(temporary);
  Object.assign(process.env, {
    TMPDIR: temporary,
    TOOLYARD_HOME: join(folder, 'home'),
    TOOLYARD_KEYRING: 'off',
  });
  const findings = new Findings();
  process.on('unhandledRejection', (reason) => findings.add('errors', `unhandled: ${reason}`));
  process.on('warning', ({ name, message }) => {
    if (name === 'MaxListenersExceededWarning') findings.add('listeners', message);
  });
  const auditLeftovers = await watchLeftovers(folder, temporary, findings);
  try {
    return await run({ folder, findings, auditLeftovers });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
