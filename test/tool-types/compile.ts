import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../../test-support/scratch.js';

const inRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const INSTALLED = {
  '@types/node': 'node_modules/@types/node',
  '@toolyard/code-mode': 'packages/code-mode',
  '@toolyard/core': 'packages/core',
  '@toolyard/gateway': 'packages/gateway',
  '@toolyard/models': 'packages/models',
  '@toolyard/search': 'packages/search',
  toolyard: 'packages/toolyard',
};
const CONFIG = {
  extends: inRoot('tsconfig.base.json'),
  compilerOptions: { paths: {}, lib: ['ES2023', 'ESNext.Disposable'], declaration: true },
};

/** Compiles these modules as a user's project, against the built declarations. Each error quotes its line. */
export function compileErrors(modules: Record<string, string>): string[] {
  const folder = scratchFolder();
  for (const [name, path] of Object.entries(INSTALLED)) {
    mkdirSync(join(folder, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(inRoot(path), join(folder, 'node_modules', name), 'junction');
  }
  for (const [name, code] of Object.entries(modules))
    writeFileSync(join(folder, `${name}.mts`), `${code}\nexport {};`);
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(CONFIG));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [inRoot('node_modules/typescript-7/bin/tsc'), '--singleThreaded'],
    { cwd: folder, encoding: 'utf8' },
  );
  if (status === 0) return [];
  return `${stdout}${stderr}`.split(/\n(?=\S)/).map((error) => {
    const [, name = '', line] = /^(\w+)\.mts\((\d+)/.exec(error) ?? [];
    return `${error}\n${modules[name]?.split('\n')[Number(line) - 1] ?? ''}`;
  });
}
