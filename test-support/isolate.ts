import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';

// No test may touch the user's saved state or reach an outside service.
const home = mkdtempSync(join(tmpdir(), 'toolyard-home-'));
process.env.TOOLYARD_HOME = home;
process.env.OSV_ENDPOINT = 'http://127.0.0.1:9';
process.env.DOCKER_HOST = `unix://${join(home, 'no-engine.sock')}`;
process.env.TOOLYARD_KEYRING = 'off';
process.env.DO_NOT_TRACK = '1';

// Reading extra certificates triples the time that Node takes to start, and tests start thousands.
if (process.env.NODE_EXTRA_CA_CERTS) {
  process.env.TOOLYARD_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

const variables = { ...process.env };

// The next file may run in this same process.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
  Object.assign(process.env, variables);
  rmSync(home, { recursive: true, force: true });
});
