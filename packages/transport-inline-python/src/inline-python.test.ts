import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  ExtensionManager,
  type JsonObject,
  type Launcher,
  type LaunchSpec,
  type ManagerOptions,
  ToolyardError,
} from '@toolyard/core';
import { hostLauncher } from '@toolyard/sdk/node';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { inlinePython } from './inline-python.js';

async function load(code: string, fields: JsonObject = {}, options: ManagerOptions = {}) {
  const manager = new ExtensionManager({ transports: [inlinePython()], ...options });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'inline_python', name: 'py', code, ...fields });
  return manager;
}

test('launch guards see the dependencies, and an option among them is refused', async () => {
  const seen: LaunchSpec[] = [];
  const launch = (spec: LaunchSpec) => {
    seen.push(spec);
    throw new ToolyardError('BLOCKED', 'Refused.');
  };
  const add = (dependency: string) =>
    load('def f(): ...', { dependencies: [dependency] }, { guards: [{ launch }] });
  await expect(add('httpx>=0.27')).rejects.toMatchObject({ code: 'BLOCKED' });
  await expect(add('--index-url=x')).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(seen.map(({ cmd, args }) => [cmd, ...args].join(' '))).toEqual([
    expect.stringMatching(/^uvx --with mcp<3 --with httpx>=0.27 python /),
  ]);
});

describe('with real uv', { timeout: 120_000 }, () => {
  beforeEach((context) => void needProgram(context, 'uvx'));

  test.for(['mcp>=2', 'mcp<2'])('plain functions become tools with %s', async (library) => {
    const code = readFileSync(new URL('../test/functions.py', import.meta.url), 'utf8');
    // Neither a project's settings nor its modules may change what the code runs on.
    const workingDirectory = scratchFolder();
    for (const [name, text] of Object.entries({
      'inflection.py': 'raise SystemExit("shadowed")',
      '.python-version': '2.7',
      'uv.toml': 'no-index = true',
    })) {
      writeFileSync(join(workingDirectory, name), text);
    }
    const manager = await load(
      `\uFEFF${code.replaceAll('\n', '\r\n')}`,
      { dependencies: ['inflection', library] },
      { workingDirectory },
    );
    const tools = await manager.listTools();
    expect(tools.map((tool) => tool.originalName)).toEqual([
      'count',
      'divide',
      'folder',
      'keys',
      'mirror',
      'plural',
    ]);
    expect(tools[5]).toMatchObject({
      description: expect.stringContaining('Gives the plural'),
      inputSchema: {
        required: ['word'],
        properties: {
          word: { type: 'string', description: 'An English noun, in the singular.' },
          case: { enum: ['lower', 'upper'] },
        },
      },
    });
    const wire: string[] = [];
    manager.on('wire', ({ direction, text }) => wire.push(`${direction} ${text}`));
    expect((await manager.callTool('py__plural', { word: 'mouse' })).content[0]?.text).toBe('mice');
    expect(wire.join('\n')).toMatch(/sent .*"mouse".*received .*"mice"/s);
    expect(
      (await manager.callTool('py__mirror', { point: { x: 1, y: 2 } })).structuredContent,
    ).toEqual({ x: 2, y: 1 });
    expect(await manager.callTool('py__divide', { a: 1, b: 0 })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/ZeroDivisionError.*line 40/) }],
    });

    expect([tools[0], tools[3]].map((tool) => tool?.inputSchema.properties)).toMatchObject([
      { high: { description: 'An end.' }, step: { description: 'The gap.' } },
      { table: { description: 'Any table.' } },
    ]);
    expect((await manager.callTool('py__count', { low: 1, high: 3 })).content).toMatchObject([
      { text: '1' },
      { text: '2' },
    ]);
    expect((await manager.callTool('py__keys', { table: { a: 1 } })).content[0]?.text).toBe('a');

    const folder = (await manager.callTool('py__folder')).content[0]?.text ?? '';
    expect(existsSync(folder)).toBe(true);
    await manager.close();
    expect(existsSync(folder)).toBe(false);
    expect(readFileSync(join(workingDirectory, 'note.txt'), 'utf8')).toBe(folder);
  });

  test('a whole server of mcp 1, indented and started by its main block, that prints', async () => {
    const manager = await load(`
      from mcp.server.fastmcp import FastMCP
      app = FastMCP("demo")
      @app.tool(name="shout")
      def upper(text: str) -> str:
          print("shouting", end="")
          return text.upper()
      if __name__ == "__main__": app.run()
    `);
    expect((await manager.callTool('py__shout', { text: 'é' })).content[0]?.text).toBe('É');
  });

  test('a whole server of mcp 2: printing, progress, cancellation and a changed list', async () => {
    const manager = await load(
      readFileSync(new URL('../test/library_server.py', import.meta.url), 'utf8'),
    );
    const text = async (...call: Parameters<ExtensionManager['callTool']>) =>
      (await manager.callTool(...call)).content[0]?.text;
    expect(await text('py__shout', { text: 'é' })).toBe('É');

    const abort = new AbortController();
    const onProgress = vi.fn(() => abort.abort());
    await expect(text('py__wait', {}, { signal: abort.signal, onProgress })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
    expect(onProgress).toHaveBeenCalledWith({ progress: 1, total: 2, message: 'waiting' });
    await expect.poll(() => text('py__cancelled')).toBe('1');

    await text('py__grow');
    await expect.poll(() => text('py__extra')).toBe('extra');
  });

  test.for([
    ['x = 1\ndef broken(:\n  pass', {}, /line 2\n +def broken\(:.*SyntaxError/s],
    [
      'x = 1\n\nimport not_installed',
      {},
      /"not_installed" to `dependencies`.*line 3.*import not_installed/s,
    ],
    ['x = 1', {}, /has no tools/],
    ['def f(): ...', { dependencies: ['mcp>=3'] }, /could not install the `dependencies`/],
  ] as const)(
    '%j %j fails with its own cause, and leaves no folder',
    async ([code, fields, cause]) => {
      const temporary = scratchFolder();
      vi.stubEnv('TMPDIR', temporary);
      onTestFinished(() => void vi.unstubAllEnvs());
      const error = await load(code, fields).catch((thrown) => thrown);
      expect(error).toMatchObject({ code: 'START_FAILED', message: expect.stringMatching(cause) });
      expect(error.message).not.toContain('toolyard_runner');
      expect(readdirSync(temporary).filter((name) => name.startsWith('toolyard'))).toEqual([]);
    },
  );

  test("with the index out of reach, uv's cache serves, and an empty one is explained", async () => {
    const code = 'def ping() -> str: return "pong"';
    const proxy = await serveOnLoopback((_, response) => response.writeHead(502).end());
    const proxied = ['HTTPS_PROXY', 'HTTP_PROXY'].map((name) => [name, proxy]);
    const envs = { ...Object.fromEntries(proxied), NO_PROXY: '', UV_HTTP_RETRIES: '0' };
    await promisify(execFile)('uvx', ['--with', 'mcp<3', 'python', '-V']);
    const manager = await load(code, { envs });
    expect((await manager.callTool('py__ping')).content[0]?.text).toBe('pong');
    await expect(load(code, { envs: { ...envs, UV_CACHE_DIR: scratchFolder() } })).rejects.toThrow(
      /could not download a package/,
    );
  });

  test('a container with no network says where dependencies must come from', async () => {
    // What matters of such a container here: uv has an empty cache, and Python lacks the package.
    const container: Launcher = {
      start: (spec, context) => hostLauncher().start(spec, { ...context, container: undefined }),
    };
    const fields = { container: { image: 'python' }, envs: { UV_CACHE_DIR: scratchFolder() } };
    await expect(
      load('import not_installed', fields, { launchers: { container } }),
    ).rejects.toThrow(/must be in the image.*`network: true`/);
  });
});
