// Compiles the programs in test/types against the built declarations, as users get them.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compileErrors } from './examples.mjs';
import { conclude, root } from './run.mjs';

const home = resolve(process.argv[2] ?? root);
const folder = join(home, 'test', 'types');
const programs = readdirSync(folder)
  .map((name) => join(folder, name))
  .map((file) => ({ file, line: 1, code: readFileSync(file, 'utf8') }));

conclude(
  compileErrors(programs, home),
  'The sound programs of test/types compile, and its mistakes do not.',
);
