import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT, run } from './npm.js';

/** The newest compiler as Node resolves, and the older one with the settings of `"module": "commonjs"`. */
const COMPILERS = [
  ['typescript-7', '--module', 'nodenext', '--noEmit'],
  ['typescript', '--module', 'commonjs', '--esModuleInterop'],
];

/** Compiles and runs a CommonJS program that requires these names, of which one is `toolyard`. */
export async function expectRequirable(project: string, names: string[]): Promise<void> {
  const folder = join(project, 'commonjs');
  const modules = names.filter((name) => !name.endsWith('.json'));
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "commonjs" }');
  writeFileSync(
    join(folder, 'main.ts'),
    `${modules.map((name, index) => `import type * as m${index} from '${name}';`).join('\n')}
    import { createToolyard } from 'toolyard';

    // @ts-expect-error: so the types are not \`any\`.
    const wrong = () => createToolyard({ lazy: 'yes' });

    async function main() {
      process.on('warning', (warning) => console.log(warning));
      for (const name of ${JSON.stringify(names)}) require(name);
      const same = require('toolyard').createToolyard === (await eval('import("toolyard")')).createToolyard;
      const manager = await createToolyard({ config: { extensions: { developer: { type: 'builtin' } } } });
      const { content } = await manager.callTool('shell', { command: 'echo required' });
      await manager.close();
      console.log(same, content[0]?.text);
    }
    main();`,
  );
  const types = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node'];
  const settings = ['--strict', '--skipLibCheck', '--target', 'es2022', ...types];
  await Promise.all(
    COMPILERS.map(([name, ...flags]) =>
      run(folder, join(ROOT, 'node_modules', name, 'bin/tsc'), ...settings, ...flags, 'main.ts'),
    ),
  );
  expect(await run(folder, process.execPath, 'main.js')).toBe('true required\n\n');
}
