import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { fileStore } from '@toolyard/sdk/node';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { registryEnvironment } from '../../../../test-support/registry-environment.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { managerOf, tool } from '../../test/manager-of.js';
import { createSearch } from '../index.js';
import { transformersEmbedder } from './index.js';

const run = promisify(execFile);
const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const tools = path('../../../../.tools');

test('the real model finds a tool with no word in common', {
  timeout: 600_000,
}, async (context) => {
  if (process.env.CI !== 'true' && !existsSync(join(tools, 'embedder', 'installed'))) {
    context.skip('the embedder is optional: run `npm run setup:embedder` to test it');
  }
  await run(process.execPath, [path('../../scripts/install-embedder.mjs')], {
    env: registryEnvironment(),
  });
  const vectors = scratchFolder();
  const embedder = await transformersEmbedder({
    folder: join(tools, 'models'),
    store: fileStore(vectors),
  });
  const manager = await managerOf({
    a: [
      tool('convert', 'Exchanges currencies'),
      tool('forecast', 'Tells the weather'),
      tool('commit', 'Records changes in git'),
    ],
  });
  const query = 'do I need an umbrella tomorrow?';
  expect(await createSearch(manager).find(query)).toEqual([]);
  expect((await createSearch(manager, { embedder }).find(query))[0]?.tool.name).toBe('a__forecast');
  expect(readdirSync(vectors)).not.toEqual([]);
});

test('says how to install the library where it is missing', async () => {
  const outfile = join(scratchFolder(), 'alone.mjs');
  const contents = `import { loadModel } from './load-model.js';
    await loadModel('any', '.').catch((error) => console.log(error.code, error.message));`;
  await build({
    stdin: { contents, resolveDir: path('.') },
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile,
  });
  expect((await run(process.execPath, [outfile])).stdout).toMatch(
    /^CONFIG_INVALID .*npm run setup:embedder/,
  );
});
