import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { bundledManager } from '../test/bundled-manager.js';

test('only the tools that change nothing say that they are read-only', async () => {
  const { manager } = await bundledManager([
    { type: 'builtin', name: 'developer' },
    { type: 'builtin', name: 'memory' },
    { type: 'platform', name: 'todo' },
    { type: 'platform', name: 'Extension Manager' },
  ]);
  const tools = await manager.listTools();
  expect(tools.filter((tool) => tool.annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    'extensionmanager__list_extensions',
    'extensionmanager__list_resources',
    'extensionmanager__read_resource',
    'read_file',
    'retrieve_memories',
    'todo__todo_read',
    'tree',
  ]);
  await expect(manager.addExtension({ type: 'builtin', name: 'autovisualiser' })).rejects.toThrow(
    /autovisualiser.*developer/s,
  );
});

test('each subpath imports alone, and loads no library until its extension starts', async () => {
  const hook = `export function resolve(name, context, next) {
    if (/^(@modelcontextprotocol|zod)/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const script = `import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    for (const path of ['/developer', '/memory', '/todo', '/extension-manager', '']) {
      const module = await import('@toolyard/extensions' + path);
      console.log(Object.values(module).flatMap((make) => make()).length);
    }`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', script],
    {
      cwd: new URL('..', import.meta.url),
      env: {},
    },
  );
  expect(stdout).toBe('1\n1\n1\n1\n8\n');
});
