import { expect, test } from 'vitest';
import { runCheck } from './run-check.js';

test('the layer check names each import that goes against the layers', () => {
  const { status, stdout } = runCheck('layers', {
    'core/package.json': '{}',
    'core/src/index.ts': "import 'node:fs'; import 'zod';",
    'guard-env/package.json': '{}',
    'guard-env/src/index.ts':
      "import '@toolyard/sdk/node'; await import('@toolyard/transport-stdio');",
    'sdk/package.json': '{}',
    'sdk/src/index.ts': "export * from '../../core/src/index.js';",
  });
  expect(status).toBe(1);
  expect(stdout.match(/(?<= uses )\S+(?=: )/g)).toEqual([
    'node:fs',
    '@toolyard/transport-stdio',
    '../../core/src/index.js',
  ]);
});
