import { formatConfig, maskConfig } from '@toolyard/config';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';
import { blockedVariables } from '../wiring/blocked-variables.js';
import { checkSections } from '../wiring/check-sections.js';
import { readConfig } from '../wiring/config-source.js';
import { malformedHosts } from '../wiring/malformed-hosts.js';
import { unsharedSecrets } from '../wiring/unshared-secrets.js';

export async function config(session: Session): Promise<void> {
  const source = { config: session.config.requireFiles() };
  const read = await readingConfig(readConfig(source));
  const masked = maskConfig({
    ...read,
    problems: [
      ...read.problems,
      ...(await checkSections(read, source)),
      ...(await blockedVariables(read)),
      ...(await malformedHosts(read)),
      ...unsharedSecrets(read),
    ],
  });
  const { extensions, problems } = masked;
  session.output.result({ extensions, problems }, () => formatConfig(masked));
  for (const { severity, message } of problems) {
    if (severity === 'error') session.exitCode = 1;
    if (!session.output.json) session.output[severity === 'error' ? 'error' : 'warn'](message);
  }
}
