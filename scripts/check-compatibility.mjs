// Holds the built packages to the record of each release in api/releases: all that it exported is
// still there, and its documented examples still compile.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { listExports } from './declarations.mjs';
import { compileErrors, examplesIn } from './examples.mjs';
import { conclude, packages, root } from './run.mjs';

const home = resolve(process.argv[2] ?? root);
const records = join(home, 'api', 'releases');
const releases = readdirSync(records);
const exported = new Set(listExports(packages(home)));

const gone = releases.flatMap((release) =>
  readFileSync(join(records, release, 'exports.txt'), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !exported.has(line))
    .map((line) => `${line} is gone, but release ${release} had it. Put it back.`),
);
const examples = releases
  .map((release) => join(records, release, 'examples.txt'))
  .flatMap((file) => examplesIn(file, readFileSync(file, 'utf8')));

conclude(
  [...gone, ...compileErrors(examples, home)],
  `No export of a release is gone, and the releases' ${examples.length} examples compile.`,
);
