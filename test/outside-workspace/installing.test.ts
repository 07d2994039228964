import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, posix } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { contractServer } from '@toolyard/sdk/testing';
import { build } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packages } from '../../scripts/run.mjs';
import { openBrowser } from '../../test-support/browser.js';
import { missing, needProgram } from '../../test-support/programs.js';
import { expectRequirable } from './commonjs.js';
import { projectWithEverything } from './installs.js';
import { projectWith, ROOT, run, tarball } from './npm.js';

const timeout = 600_000;
const everything = {
  type: 'stdio',
  name: 'everything',
  cmd: process.execPath,
  args: [join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js')],
};

const evaluate = (project, script) =>
  run(project, process.execPath, '--input-type=module', '--eval', script);

async function expectWorkingToolyard(project, ...compilerFlags) {
  const bin = join(project, 'node_modules/.bin/toolyard');
  await run(project, bin, 'new', 'plugin', 'text.greet');
  const config = {
    extensions: { everything, developer: { type: 'builtin' } },
    plugins: { paths: ['text.greet'] },
  };
  writeFileSync(join(project, 'toolyard.yaml'), JSON.stringify(config));
  expect(await run(project, bin, 'list')).toMatch(/everything__echo.*shell.*text__greet/s);
  writeFileSync(
    join(project, 'greet.ts'),
    "return tools.text__greet({ name: 'packed' as string });",
  );
  expect(await run(project, bin, 'exec', 'greet.ts')).toContain('Hello, packed!');
  await run(project, bin, 'new', 'transport', 'tcp');
  expect(readdirSync(join(project, 'tcp/vendor'))).toHaveLength(3);

  const script = `
    import { createToolyard } from 'toolyard';
    const manager = await createToolyard({ config: 'toolyard.yaml' });
    console.log((await manager.callTool('everything__echo', { message: 'library' })).content[0]?.text);
    await manager.close();`;
  expect(await evaluate(project, script)).toContain('library');
  writeFileSync(join(project, 'typed.ts'), script);
  const types = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node'];
  await run(
    project,
    join(ROOT, 'node_modules/typescript-7/bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    ...types,
    ...compilerFlags,
    'typed.ts',
  );
}

test('core and one transport run a real server, and bring little else', { timeout }, async () => {
  const project = await projectWith(...['core', 'sdk', 'mcp', 'transport-stdio'].map(tarball));
  const script = `
    import { ExtensionManager } from '@toolyard/core';
    import { stdio } from '@toolyard/transport-stdio';
    const manager = new ExtensionManager({ transports: [stdio()] });
    await manager.addExtension(${JSON.stringify(everything)});
    console.log((await manager.callTool('everything__echo', { message: 'packed' })).content[0].text);
    await manager.close();`;
  expect(await evaluate(project, script)).toContain('packed');
  const installed = (await run(project, 'npm', 'ls', '--all', '--parseable')).trim().split('\n');
  expect(
    installed.filter((path) => /docker|react|huggingface|onnx|transport-(?!stdio)/.test(path)),
  ).toEqual([]);
  expect(installed.length).toBeLessThan(20);
});

test('the packed toolyard is a working command line, library and playground', {
  timeout,
}, async (context) => {
  const project = await projectWithEverything();
  await expectWorkingToolyard(project);

  const bin = join(project, 'node_modules/.bin/toolyard');
  const browser = await openBrowser(context);
  const playground = spawn(bin, ['playground', '--samples'], { cwd: project });
  onTestFinished(() => void playground.kill());
  const [line] = await once(createInterface({ input: playground.stdout }), 'line');
  const page = await browser.newPage();
  await page.goto(/http:\S+/.exec(line)[0]);
  for (const name of ['everything', 'shop', 'text']) {
    await page.getByRole('rowgroup', { name, exact: true }).getByText('ready').waitFor();
  }
  playground.kill('SIGINT');
  expect(await once(playground, 'exit')).toEqual([0, null]);

  rmSync(join(project, 'node_modules/@toolyard/playground'), { recursive: true });
  await expect(run(project, bin, 'playground')).rejects.toThrow('playground is not installed');
});

test('so is an install from the git URL', { timeout }, async (context) => {
  needProgram(context, 'git');
  if (!existsSync(join(ROOT, '.git'))) missing(context, 'This is not a git clone');
  // The install builds the last commit. Whatever of it this checkout has built need not be built again.
  vi.stubEnv('TURBO_CACHE_DIR', join(ROOT, '.turbo/cache'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = await projectWith(`git+${pathToFileURL(ROOT).href}`);
  // Its declarations are those of the tarballs, which the test above checks.
  await expectWorkingToolyard(project, '--skipLibCheck');
  await expectRequirable(project, ['toolyard']);
});

test('core, platform and HTTP bundle for a browser and run there', { timeout }, async (context) => {
  const browser = await openBrowser(context);
  const project = await projectWith(
    ...['core', 'sdk', 'mcp', 'transport-platform', 'transport-http'].map(tarball),
  );
  const contents = `
    import { ExtensionManager } from '@toolyard/core';
    import { streamableHttp } from '@toolyard/transport-http';
    import { platform, platformTool } from '@toolyard/transport-platform';
    const tools = [platformTool({ name: 'where', description: 'Says where it runs.', run: () => location.protocol })];
    const definitions = [{ name: 'page', description: 'This page.', create: () => ({ tools }) }];
    const manager = new ExtensionManager({ transports: [platform({ definitions }), streamableHttp()] });
    await manager.addExtension({ type: 'platform', name: 'page' });
    await manager.addExtension({ type: 'streamable_http', name: 'far', uri: location.origin + '/mcp' });
    const results = [await manager.callTool('page__where'), await manager.callTool('far__echo', { text: 'hello' })];
    document.title = results.map(({ content }) => content[0].text).join(' ');`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: project },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
  });

  const server = createServer(async (request, response) => {
    const answer = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
    if (request.url === '/')
      return answer('text/html', '<script type="module" src="/page.js"></script>');
    if (request.url === '/page.js') return answer('text/javascript', outputFiles[0].text);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request);
    if (message.id === undefined) return response.writeHead(202).end();
    contractServer({
      send: (reply) => answer('application/json', JSON.stringify(reply)),
      crash() {},
    })(message);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await expect.poll(() => page.title()).toBe('http: hello');
});

test('CommonJS can require every package and subpath, with its types', { timeout }, async () => {
  const project = await projectWithEverything();
  const names = packages().flatMap(({ manifest }) =>
    Object.keys(manifest.exports).map((subpath) => posix.join(manifest.name, subpath)),
  );
  // The optional peers that two subpaths of @toolyard/models import.
  for (const peer of ['ai', '@langchain'])
    symlinkSync(
      join(ROOT, 'packages/models/node_modules', peer),
      join(project, 'node_modules', peer),
    );
  expect(names).toContain('@toolyard/sdk/node');
  await expectRequirable(project, names);
});
