import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../test-support/scratch.js';

test('the layer check names each import that goes against the layers', () => {
  const home = scratchFolder();
  const sources = {
    core: "import 'node:fs'; import 'zod';",
    'guard-env': "import '@toolyard/sdk/node'; await import('@toolyard/transport-stdio');",
    sdk: "export * from '../../core/src/index.js';",
  };
  for (const [folder, source] of Object.entries(sources)) {
    mkdirSync(join(home, folder, 'src'), { recursive: true });
    writeFileSync(join(home, folder, 'package.json'), '{}');
    writeFileSync(join(home, folder, 'src/index.ts'), source);
  }
  const { status, stdout } = spawnSync(process.execPath, ['scripts/check-layers.mjs', home], {
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stdout.match(/(?<= uses )\S+(?=: )/g)).toEqual([
    'node:fs',
    '@toolyard/transport-stdio',
    '../../core/src/index.js',
  ]);
});
