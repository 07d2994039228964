// Adds up the Vitest JSON reports in a folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './run.mjs';

const folder = process.argv[2];
const reports = readdirSync(folder)
  .filter((file) => file.endsWith('.json'))
  .map((file) => readJson(join(folder, file)));
const files = reports.flatMap(({ testResults }) => testResults);
const count = (status) =>
  files.flatMap(({ assertionResults }) => assertionResults).filter((test) => test.status === status)
    .length;
// A file that fails to load, or in a hook, has no failed test to count.
const brokenFiles = files.filter(
  ({ status, assertionResults }) =>
    status === 'failed' && assertionResults.every((test) => test.status !== 'failed'),
);
// A test is left pending when its worker dies.
const failed = count('failed') + count('pending') + brokenFiles.length;
const skipped = count('skipped');

if (skipped > 0) console.log(`${skipped} skipped`);
console.log(`${count('passed')} passed, ${failed} failed`);
process.exitCode = failed > 0 || reports.length === 0 ? 1 : 0;
