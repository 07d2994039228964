// Records a release's exports and documented examples in api/releases/NUMBER, once and for good.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { listExports } from './declarations.mjs';
import { examplesIn, trackedPages } from './examples.mjs';
import { packages, root } from './run.mjs';

const [number = '', checkout = root] = process.argv.slice(2);
const record = join(root, 'api', 'releases', number);
if (!/^\d+$/.test(number) || existsSync(record)) {
  console.error('Usage: freeze-release.mjs NUMBER [BUILT_CHECKOUT], for a release with no record.');
  process.exit(1);
}

const home = resolve(checkout);
const exported = listExports(packages(home));
const examples = trackedPages(home)
  .flatMap((file) => examplesIn(file, readFileSync(file, 'utf8')))
  .map(({ file, line, code }) => `${relative(home, file)}:${line}\n\`\`\`ts\n${code}\`\`\`\n`);
mkdirSync(record, { recursive: true });
writeFileSync(join(record, 'exports.txt'), `${exported.join('\n')}\n`);
writeFileSync(join(record, 'examples.txt'), examples.join('\n'));
