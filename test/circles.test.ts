import { expect, test } from 'vitest';
import { runCheck } from './run-check.js';

const CORE = 'packages/core/src';
const sound = {
  [`${CORE}/extension-manager.ts`]: "import './calls/call.js'; import './errors.js';",
  [`${CORE}/errors.ts`]: '',
  [`${CORE}/calls/call.ts`]: "import '../contract/host.js'; import '../errors.js';",
  [`${CORE}/contract/host.ts`]: "import type { Manager } from '../extension-manager.js';",
  // Outside core, folders may import each other as long as files do not.
  'apps/page/src/a/one.ts': "import '../b/two.js';",
  'apps/page/src/b/two.ts': "import '../a/three.js';",
  'apps/page/src/a/three.ts': '',
};

test("imports that run one way pass, and so does the contract's use of the manager's type", () => {
  expect(runCheck('circles', sound)).toMatchObject({ status: 0, stdout: 'Imports run one way.\n' });
});

test('a circle between files is named, also of types, re-exports and dynamic imports', () => {
  const { status, stdout } = runCheck('circles', {
    ...sound,
    'packages/sdk/src/a.ts': "import type { B } from './b.js';",
    'packages/sdk/src/b.ts': "export * from './c.js';",
    'packages/sdk/src/c.ts': "await import('./a.js');",
    'apps/page/src/list.tsx': "import { Row } from './row.js';",
    'apps/page/src/row.tsx': "import { List } from './list';",
  });
  expect(status).toBe(1);
  expect(stdout.trim().split('\n')).toEqual([
    'A circle between files:',
    '  packages/sdk/src/a.ts imports packages/sdk/src/b.ts',
    '  packages/sdk/src/b.ts imports packages/sdk/src/c.ts',
    '  packages/sdk/src/c.ts imports packages/sdk/src/a.ts',
    'A circle between files:',
    '  apps/page/src/list.tsx imports apps/page/src/row.tsx',
    '  apps/page/src/row.tsx imports apps/page/src/list.tsx',
  ]);
});

test("a circle between core's folders is named, although no file is in one", () => {
  const { status, stdout } = runCheck('circles', {
    ...sound,
    [`${CORE}/errors.ts`]: "import type { Id } from './calls/id.js';",
    [`${CORE}/calls/id.ts`]: '',
  });
  expect(status).toBe(1);
  expect(stdout.trim().split('\n')).toEqual([
    "A circle between core's folders:",
    `  ${CORE}/calls/call.ts imports ${CORE}/errors.ts`,
    `  ${CORE}/errors.ts imports ${CORE}/calls/id.ts`,
  ]);
});

test.each([
  ['contract/host.ts', "import { Manager } from '../extension-manager.js';"],
  ['calls/call.ts', "import type { Manager } from '../extension-manager.js';"],
])('the exception does not cover %s with %s', (file, source) => {
  const { status, stdout } = runCheck('circles', { ...sound, [`${CORE}/${file}`]: source });
  expect(status).toBe(1);
  expect(stdout).toContain(`${file} imports ${CORE}/extension-manager.ts`);
});
