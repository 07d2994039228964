// Installs the optional embedding library for a clone. It goes into the ignored .tools folder and
// is linked from the root node_modules, so that neither the lock file nor the usual setup has it.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LIBRARY = '@huggingface/transformers';
const root = fileURLToPath(new URL('../../..', import.meta.url));
const folder = join(root, '.tools', 'embedder');
const finished = join(folder, 'installed');
const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const range = manifest.peerDependencies[LIBRARY];

if (!existsSync(finished) || readFileSync(finished, 'utf8') !== range) {
  console.error(`Installing ${LIBRARY} (several hundred MB) into ${folder}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ private: true, dependencies: { [LIBRARY]: range } }),
  );
  // Its install scripts only fetch GPU libraries.
  execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error', {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(finished, range);
}

const link = join(root, 'node_modules', LIBRARY);
mkdirSync(dirname(link), { recursive: true });
rmSync(link, { recursive: true, force: true });
symlinkSync(join(folder, 'node_modules', LIBRARY), link, 'junction');
console.error('The embedder is ready. Its model is downloaded on first use.');
