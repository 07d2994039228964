// Lints each tarball, and rehearses `changeset version` and a publish in a scratch copy.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { packages, readJson, root, run } from './run.mjs';

const problems = [];
for (const { manifest } of packages()) {
  const file = `${manifest.name.replace('@', '').replace('/', '-')}-${manifest.version}.tgz`;
  const bytes = new Uint8Array(readFileSync(join(root, 'tarballs', file)));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true });
  problems.push(...messages.map((message) => `${file}: ${formatMessage(message, pkg)}`));
  const analysis = await checkPackage(createPackageFromTarballData(bytes));
  if (!analysis.types) problems.push(`${file}: it has no types`);
  // Every Node that we support can `require` an ES module.
  const real = (analysis.problems ?? []).filter(({ kind }) => kind !== 'CJSResolvesToESM');
  problems.push(...real.map((problem) => `${file}: ${JSON.stringify(problem)}`));
}

const copy = mkdtempSync(join(tmpdir(), 'toolyard-release-'));
process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
for (const name of [
  'package.json',
  'pnpm-workspace.yaml',
  'pnpm-lock.yaml',
  'LICENSE',
  '.changeset',
  'packages',
  'apps',
]) {
  cpSync(join(root, name), join(copy, name), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => basename(path) !== '.turbo',
  });
}
symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
run('git', ['init', '--quiet'], { cwd: copy, quiet: true });
run('changeset', ['version'], { cwd: copy, quiet: true });
// With --force it does not ask the registry which versions are already there.
run('pnpm', ['--filter', './packages/*', 'publish', '--dry-run', '--force', '--no-git-checks'], {
  cwd: copy,
  quiet: true,
});
const versions = new Set(
  packages().map(({ folder }) => readJson(join(copy, 'packages', folder, 'package.json')).version),
);
if (versions.size !== 1)
  problems.push(`The packages would be released at different versions: ${[...versions]}`);

console.log(problems.join('\n') || `The packages are fit to publish as ${[...versions]}.`);
process.exitCode = problems.length > 0 ? 1 : 0;
