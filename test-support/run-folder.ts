import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Vitest's global setup: makes the folder `TOOLYARD_TEST_RUN`, for what the files of one run share. */
export default function setup(): (() => void) | undefined {
  // Each of Vitest's projects calls this.
  if (process.env.TOOLYARD_TEST_RUN) return undefined;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolyard-run-')));
  process.env.TOOLYARD_TEST_RUN = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
