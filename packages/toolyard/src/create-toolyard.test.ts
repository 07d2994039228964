import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { frontendBridge } from '@toolyard/transport-frontend';
import { connectFrontend } from '@toolyard/transport-frontend/client';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { BIN, isAlive, project } from '../test/project.js';
import { createToolyard } from './index.js';

async function open(options) {
  const toolyard = await createToolyard(options);
  const warnings = [];
  toolyard.on('warning', ({ message }) => warnings.push(message));
  onTestFinished(() => toolyard.close());
  return {
    toolyard,
    warnings,
    states: () => Object.fromEntries(toolyard.status().map(({ name, state }) => [name, state])),
  };
}

/** Given a port, the server would listen on every interface. */
async function everythingOverHttp(socket) {
  const entry = 'node_modules/@modelcontextprotocol/server-everything/dist/index.js';
  const child = spawn(process.execPath, [entry, 'streamableHttp'], {
    env: { PORT: socket },
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => existsSync(socket)).toBe(true);
  return { type: 'streamable_http', uri: 'http://localhost/mcp', socket };
}

test('one config with all six types gives one list, and a tool of each answers', {
  timeout: 180_000,
}, async (context) => {
  needProgram(context, 'uvx');
  const { server, folder } = project();
  const bridge = frontendBridge();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  bridge.attach(port1);
  connectFrontend(port2, { extension: 'picker', tools: { pick_file: () => 'chosen.txt' } });
  const extensions = {
    local: server('local'),
    remote: await everythingOverHttp(join(folder, 'mcp.sock')),
    developer: { type: 'builtin' },
    served: { type: 'stdio', cmd: process.execPath, args: [BIN, 'mcp', 'developer'] },
    manager: { type: 'platform', name: 'Extension Manager' },
    python: {
      type: 'inline_python',
      startup_timeout: 150,
      code: 'def double(n: int) -> int:\n    """Doubles."""\n    return n * 2\n',
    },
    picker: { type: 'frontend', tools: [{ name: 'pick_file', inputSchema: { type: 'object' } }] },
  };
  const { toolyard } = await open({ config: { extensions }, bridge, workingDirectory: folder });
  await toolyard.ready();
  const calls = [
    ['local__weather', { city: 'Porto' }, 'sun in Porto'],
    ['remote__echo', { message: 'far' }, 'far'],
    ['shell', { command: 'echo near' }, 'near'],
    ['served__shell', { command: 'echo piped' }, 'piped'],
    ['extensionmanager__list_extensions', {}, 'picker'],
    ['python__double', { n: 21 }, '42'],
    ['pick_file', {}, 'chosen.txt'],
  ];
  expect((await toolyard.listTools()).map(({ name }) => name)).toEqual(
    expect.arrayContaining(calls.map(([name]) => name)),
  );
  for (const [name, args, text] of calls)
    expect((await toolyard.callTool(name, args)).content[0].text).toContain(text);
});

test('it does not wait for its extensions, and the blocklist and validation are on', async () => {
  const { server } = project();
  const { toolyard, warnings, states } = await open({
    config: { extensions: { a: server('a', { envs: { PYTHONPATH: '/x' } }) } },
  });
  expect(states()).toEqual({ a: 'starting' });
  expect(
    (await toolyard.callTool('a__variable', { name: 'PYTHONPATH' })).structuredContent,
  ).toEqual({ value: null });
  expect(warnings).toEqual([expect.stringContaining('PYTHONPATH')]);
  await expect(toolyard.callTool('a__weather', {})).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
  });
});

test('a saved config applies only the difference, drops no call, and a broken one changes nothing', async () => {
  const { server, write, file, starts } = project();
  write({ extensions: { kept: server('kept'), gone: server('gone') } });
  const { toolyard, warnings, states } = await open({ config: file, watch: true });
  await toolyard.ready();
  const inFlight = toolyard.callTool('gone__wait', { ms: 1500 });
  write({
    extensions: { kept: server('kept'), added: server('added') },
    guards: { access: { tools: { deny: ['kept__fail'] } } },
  });
  await expect.poll(states).toEqual({ kept: 'ready', added: 'ready' });
  expect((await inFlight).structuredContent).toEqual({ waited: 1500 });
  await expect(toolyard.callTool('kept__fail')).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await expect.poll(() => starts('gone').map(isAlive)).toEqual([false]);

  for (const broken of [
    'extensions: [',
    '',
    JSON.stringify({ extensions: {}, guards: { acess: {} } }),
  ]) {
    warnings.length = 0;
    write(broken);
    await expect.poll(() => warnings).toEqual([expect.stringContaining('was not applied')]);
  }
  expect([states(), starts('kept').length]).toEqual([{ kept: 'ready', added: 'ready' }, 1]);
});

test('the blocklist checks a launch as a guard from use has left it, also after a reload', async () => {
  const { server } = project();
  const { toolyard } = await open({});
  const env = { NODE_OPTIONS: '--no-warnings', ADDED: 'yes' };
  const remove = toolyard.use({
    guards: [{ launch: (spec) => ({ ...spec, env: { ...spec.env, ...env } }) }],
  });
  await toolyard.reload({ extensions: { a: server('a') }, guards: { env: { block: ['OTHER'] } } });
  const read = async (name) =>
    (await toolyard.callTool('a__variable', { name })).structuredContent.value;
  expect([await read('ADDED'), await read('NODE_OPTIONS')]).toEqual(['yes', null]);
  await remove();
  await toolyard.restartExtension('a');
  expect(await read('ADDED')).toBeNull();
});
