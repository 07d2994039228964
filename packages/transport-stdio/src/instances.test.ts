import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { openManager, start } from '../test/harness.js';

test.for(['${caller:DIR:-~}', '$DIR'])(
  "a caller's values arrive as they are, in envs and in the cwd %s",
  async (cwd) => {
    const workingDirectory = scratchFolder();
    mkdirSync(join(workingDirectory, '~/own'), { recursive: true });
    const token = '${env:HOST_KEY} $HOST_KEY $$ ${caller:DIR} ${files}';
    const values: Record<string, Record<string, string>> = {
      alice: { TOKEN: token, DIR: '~/own' },
      bob: { TOKEN: 'of-bob' },
    };
    const { text } = await start(
      {},
      { cwd, envs: { TOKEN: '${caller:TOKEN}', DIR: '${caller:DIR:-~}' } },
      {
        workingDirectory,
        environment: { HOST_KEY: 'of-the-host' },
        credentials: (name, { caller }) => values[caller.id]?.[name],
      },
    );
    const about = async (id: string) => JSON.parse(await text('s__about', {}, { caller: { id } }));
    expect(await Promise.all([about('alice'), about('bob')])).toMatchObject([
      { env: { TOKEN: token }, cwd: join(workingDirectory, '~/own') },
      { env: { TOKEN: 'of-bob' }, cwd: homedir() },
    ]);
  },
);

test("the official filesystem server follows each scope's roots", async () => {
  const script = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-filesystem/dist/index.js',
  );
  const { manager } = openManager();
  await manager.addExtension({
    type: 'stdio',
    name: 'fs',
    cmd: 'node',
    args: [script],
    per: 'session',
  });
  const [one, two] = [scratchFolder(), scratchFolder()];
  for (const folder of [one, two]) writeFileSync(join(folder, 'note'), folder);
  const [first, second] = [
    manager.scope({ workingDirectory: one }),
    manager.scope({ roots: [two] }),
  ];
  const read = async (scope: typeof first, folder: string) =>
    (await scope.callTool('fs__read_text_file', { path: join(folder, 'note') })).content[0]?.text;
  expect(await Promise.all([read(first, one), read(second, two)])).toEqual([one, two]);
  expect(await read(first, two)).toContain('Access denied');
});
