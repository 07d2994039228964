import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { malwareRecord, startOsv } from '../../../test-support/osv-server.js';
import { BYTES, INSPECTED, inspecting } from './inspected.js';
import { BIN, project } from './project.js';

/** Runs a line in a real shell, in which `toolyard` is the command line. */
async function paste({ folder, environment }, line: string): Promise<Buffer> {
  const script = `toolyard() { "$NODE" "$BIN" "$@"; }\n${line}`;
  const env = { ...process.env, ...environment, NODE: process.execPath, BIN };
  const options = { cwd: folder, env, encoding: 'buffer' } as const;
  return (await promisify(execFile)('sh', ['-c', script], options)).stdout;
}

test('list, describe and prompt start only the extension that they name', async () => {
  const { run, starts } = inspecting(['first', 'second']);
  const { json } = await run('list', 'second', '--json');
  expect(new Set(json.tools.map(({ extension }) => extension))).toEqual(new Set(['second']));
  expect(json.extensions).toMatchObject([{ name: 'second', state: 'ready' }]);
  expect(await run('describe', 'second__pictur')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "second__picture"?'),
  });
  expect(await run('prompt', 'second__greet', 'who=a=b')).toMatchObject({
    stdout: expect.stringMatching(/^user:\nGreet a=b\n\nassistant:\n\[image, image\/png/),
    stderr: 'Add --save FOLDER to keep the file.\n',
  });
  // Three times, so none of them answered from the saved list.
  expect([starts('first').length, starts('second').length]).toEqual([0, 3]);
});

test('one extension is listed under the names by which it is called', async () => {
  const { run } = inspecting(['a', 'b'], { entry: { unprefixed: true } });
  expect((await run('list', 'b')).stdout).toMatch(/^b__ask\t/);
});

test("a caller's own instance is read, and the host is told to name a caller", async () => {
  const { run, start } = inspecting(['a'], { envs: { OWNER: '${caller:WHO}' } });
  expect((await run('describe', 'a__launch')).stderr).toContain('needs WHO from each caller');
  await start(['secret', 'set', 'WHO', '--caller', 'u1'], { input: 'the first' }).ended;
  const { stdout } = await run('read', 'memo://text', '--extension', 'a', '--caller', 'u1');
  expect(stdout).toMatch(/^of the first/);
});

test('resources and prompts are listed as a caller may see them', async () => {
  const access = { roles: { reader: { allow: ['a'] } } };
  const { run } = inspecting(['a', 'b'], { config: { guards: { access } } });
  const asReader = ['--caller', 'u1', '--roles', 'reader'];
  expect((await run('resources', ...asReader)).stdout).toMatch(
    /^memo:\/\/text\ta\t\tA memo.*\nmemo:\/\/\{id\}\ta\t\tAny memo\n$/,
  );
  expect((await run('prompts', ...asReader)).stdout).toBe('a__greet\twho [tone]\t\n');
});

test('a prompt names the argument that it lacks', async () => {
  expect(await inspecting().run('prompt', 'a__greet', 'whom=you')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/declares no argument "whom".*needs who=/s),
  });
});

describe('read', () => {
  test('gives a pipe the very bytes, but not several parts run together', async () => {
    const made = inspecting();
    expect(await paste(made, 'toolyard read memo://bytes')).toEqual(BYTES);
    expect(await made.run('read', 'memo://both')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('--save'),
    });
  });

  test('asks whose is meant when two extensions have the URI', async () => {
    const { run, starts } = inspecting(['a', 'b']);
    const { stdout } = await run('read', 'memo://text', '--extension', 'b');
    expect([stdout, starts('a')]).toEqual(['of b\x1b]0;owned\x07\x1b[2J\x9b2J\u202e', []]);
    expect((await run('read', 'memo://text', '--json')).json.error).toEqual({
      code: 'NAME_CONFLICT',
      message: expect.stringContaining('a, b. Say which with --extension'),
    });
  });
});

test('call saves images and blobs in the folder, and calls nothing if there can be none', async () => {
  const { run, folder, starts } = inspecting();
  expect((await run('call', 'a__picture', '--save', 'toolyard.yaml')).status).toBe(2);
  expect(starts('a')).toEqual([]);
  const { json } = await run('call', 'a__picture', '--save', 'out/new', '--json');
  expect(json.saved).toEqual(['out/new/image.png', 'out/new/up.txt']);
  expect(readFileSync(join(folder, json.saved[1]))).toEqual(BYTES);
});

test("call --help is the command's, and the tool's once one is named", async () => {
  const { run } = inspecting();
  expect((await run('call', '--timeout', '5', '--help')).stdout).toMatch(/^Usage: toolyard call/);
  expect((await run('call', 'a__launch', '--help', '--caller', 'u 1')).stdout).toMatch(
    /^a__launch\n.*Example:\n {2}toolyard call a__launch --caller 'u 1'\n$/s,
  );
});

test('without a terminal a question is refused, and -- still ends the options', async () => {
  const { run } = inspecting();
  const questions = 'questions=[{"message":"Well?"}]';
  expect((await run('call', 'a__ask', '--', questions)).stdout).toBe('[{"refused":-32601}]\n');
  expect((await run('call', '--', 'a__ask', 'questions=[]')).stdout).toBe('[]\n');
});

describe('a server that is in no config', () => {
  const command = ['--', process.execPath, INSPECTED];

  test('is described by its own names, with an example that can be pasted', async () => {
    const made = project();
    const { json } = await made.run('describe', 'odd.name', '--json', ...command);
    expect(JSON.parse(String(await paste(made, json.example.command)))).toEqual({
      quote: 'it\'s "$HOME" \\ `id`',
      '-a=b': 3,
    });
    expect(readdirSync(made.folder, { recursive: true }).join()).not.toMatch(/\.ya?ml/);
  });

  test('gets its arguments as they are, and no blocked variable or config', async () => {
    const { run, write } = project();
    write('not: [a config');
    const flags = ['-e', 'OWNER=${env:HOME}', '-e', 'NODE_OPTIONS=--require nothing'];
    const words = ['--json', '${workspaceFolder}', '--', 'a b'];
    const { stdout, stderr } = await run('call', 'launch', ...flags, ...command, ...words.slice(1));
    expect(JSON.parse(stdout)).toEqual({ args: words.slice(1), owner: '${env:HOME}' });
    expect(stderr).toContain('NODE_OPTIONS');
  });

  test('is left out of an example if it holds a secret', async () => {
    const flags = ['--env', 'API_TOKEN=planted-secret'];
    const { stdout } = await project().run('describe', 'launch', ...flags, ...command);
    expect(stdout).toMatch(/may hold a secret.\n {2}toolyard call launch\n$/);
  });

  test('passes the malware check', async () => {
    const osv = await startOsv([
      malwareRecord('MAL-0000-1', 'npm', 'invented-bad', { versions: ['1.0.0'] }),
    ]);
    const { start, folder } = project();
    const env = { OSV_ENDPOINT: osv.url, npm_config_registry: osv.url };
    const line = ['call', 'any', '--', 'npx', '-y', 'invented-bad@1.0.0'];
    expect(await start(line, { env }).ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/MAL-0000-1.*BLOCKED/s),
    });
    expect(existsSync(join(folder, 'user', '.npm'))).toBe(false);
  });

  test('is reached by URL, with a header from a variable', async () => {
    const server = createServer(async (request, response) => {
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const { id, method } = Object(await readJson(request));
      const description = `${request.url} ${request.headers['x-team']}`;
      const result = {
        initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} } },
        'tools/list': { tools: [{ name: 'seen', description, inputSchema: {} }] },
      }[method];
      const error = result ? undefined : { code: -32601, message: 'Method not found' };
      response.writeHead(id === undefined ? 202 : 200, { 'content-type': 'application/json' });
      response.end(id === undefined ? '' : JSON.stringify({ jsonrpc: '2.0', id, result, error }));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${Object(server.address()).port}/mcp?$top=1`;
    const line = ['list', '--url', url, '-H', 'X-Team: $a ${TEAM}'];
    const { stdout } = await project().start(line, { env: { TEAM: 'red' } }).ended;
    expect(stdout).toBe('seen\t/mcp?$top=1 $a red\n');
  });
});
