import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Server as OldServer } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer as OldMcpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { McpServer, Server } from '@modelcontextprotocol/server';
import { ExtensionManager, type Launcher, type ManagerOptions } from '@toolyard/core';
import { hostLauncher } from '@toolyard/sdk/node';
import { contractTools, testTransport } from '@toolyard/sdk/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type BuiltinDefinition, type BuiltinServer, builtin, serveBuiltin } from './index.js';

const SERVE = fileURLToPath(new URL('../test/serve.mjs', import.meta.url));
const info = { name: 'subject', version: '1.0.0' };
const capabilities = { tools: { listChanged: true } };

function fixtureFor(server: OldServer | Server) {
  return contractTools({
    toolsChanged: () => void server.sendToolListChanged(),
    crash: () => void server.close(),
  });
}

function oldServer(): OldServer {
  const server = new OldServer(info, { capabilities });
  const tools = fixtureFor(server);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.list() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) =>
    tools.call(params.name, params.arguments ?? {}, {
      signal,
      progress: (progress) =>
        void sendNotification({
          method: 'notifications/progress',
          params: { ...progress, progressToken: params._meta?.progressToken ?? '' },
        }),
    }),
  );
  return server;
}

function newServer(): Server {
  const server = new Server(info, { capabilities });
  const tools = fixtureFor(server);
  server.setRequestHandler('tools/list', () => ({ tools: tools.list() as never }));
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken ?? '';
    return tools.call(params.name, params.arguments ?? {}, {
      signal: mcpReq.signal,
      progress: (progress) =>
        void mcpReq.notify({
          method: 'notifications/progress',
          params: { ...progress, progressToken },
        }),
    }) as never;
  });
  return server;
}

function managerOf(servers: BuiltinDefinition[], options?: ManagerOptions): ExtensionManager {
  const transports = [builtin({ servers, containerCommand: [process.execPath, SERVE] })];
  const manager = new ExtensionManager({ ...options, transports });
  onTestFinished(() => manager.close());
  return manager;
}

const define = (name: string, create: BuiltinDefinition['create']): BuiltinDefinition => ({
  name,
  description: `About ${name}`,
  create,
});

describe.for([
  ['@modelcontextprotocol/sdk', oldServer],
  ['@modelcontextprotocol/server', newServer],
] as const)('the contract, with a server of %s', ([, make]) =>
  testTransport(
    test,
    () => {
      const servers: (OldServer | Server)[] = [];
      const create = () => {
        const server = make();
        servers.push(server);
        return server;
      };
      return {
        transport: builtin({ servers: [define('subject', create)] }),
        config: { type: 'builtin', name: 'subject' },
        running: () => servers.filter((server) => server.transport).length,
      };
    },
    { isolation: true },
  ),
);

test('only the named server is made, by key, with its folder and variables', async () => {
  const unused = vi.fn(oldServer);
  const notes = define('mynotes', async (context) => {
    const server = new McpServer(info, { instructions: 'Be brief.' });
    server.registerTool('context', {}, () => ({ content: [], structuredContent: { ...context } }));
    return server;
  });
  const servers = [{ ...notes, unprefixed: true }, define('unused', unused)];
  const manager = managerOf(servers, { workingDirectory: '/project' });
  await manager.addExtension({ type: 'builtin', name: 'My Notes', envs: { A: 'b' } });
  const { structuredContent } = await manager.callTool('context');
  expect(structuredContent).toEqual({ workingDirectory: '/project', env: { A: 'b' } });
  expect(await manager.listInstructions()).toMatchObject([{ instructions: 'Be brief.' }]);
  expect(unused).not.toHaveBeenCalled();
});

test('a result shares no object with the server, and one that is not JSON fails at once', async () => {
  const state = { items: [1] };
  const create = () => {
    const server = new OldMcpServer(info);
    server.registerTool('state', {}, () => ({ content: [], structuredContent: { state } }));
    server.registerTool('big', {}, () => ({ content: [], structuredContent: { big: 1n } }));
    return server;
  };
  const manager = managerOf([define('kit', create)]);
  await manager.addExtension({ type: 'builtin', name: 'kit' });
  const result = await manager.callTool('kit__state');
  state.items.push(2);
  expect(result.structuredContent).toEqual({ state: { items: [1] } });
  await expect(manager.callTool('kit__big')).rejects.toThrow(/not JSON/);
});

test('each of two calls at once gets its own log', async () => {
  const create = () => {
    const server = new OldMcpServer(info, { capabilities: { logging: {} } });
    for (const data of ['a', 'b']) {
      server.registerTool(data, {}, async ({ sendNotification }) => {
        await sendNotification({
          method: 'notifications/message',
          params: { level: 'info', data },
        });
        return { content: [] };
      });
    }
    return server;
  };
  const manager = managerOf([define('kit', create)]);
  await manager.addExtension({ type: 'builtin', name: 'kit' });
  const logs = { a: vi.fn(), b: vi.fn() };
  await Promise.all(
    Object.entries(logs).map(([name, onLog]) => manager.callTool(`kit__${name}`, {}, { onLog })),
  );
  expect(logs.a.mock.calls).toMatchObject([[{ message: 'a' }]]);
  expect(logs.b.mock.calls).toMatchObject([[{ message: 'b' }]]);
});

test('a name that is unknown, and a factory that fails, say so', async () => {
  const servers = [
    define('broken', () => Promise.reject(new Error('no database'))),
    define('empty', () => undefined as unknown as BuiltinServer),
  ];
  const manager = managerOf(servers);
  const add = (name: string) => manager.addExtension({ type: 'builtin', name });
  const unknown = { code: 'CONFIG_INVALID', message: expect.stringMatching(/has: broken, empty/) };
  await expect(add('tutorial')).rejects.toMatchObject(unknown);
  await expect(serveBuiltin('tutorial', { servers })).rejects.toMatchObject(unknown);
  await expect(add('broken')).rejects.toThrow(/no database/);
  await expect(add('empty')).rejects.toThrow(/must return an MCP server/);
});

test('with a container it is launched there, and not made in this process', async () => {
  const create = vi.fn(oldServer);
  const start = vi.fn<Launcher['start']>((spec, context) =>
    hostLauncher().start(spec, { ...context, container: undefined }),
  );
  const manager = managerOf([define('where', create)], { launchers: { container: { start } } });
  const container = { image: 'tools' };
  await manager.addExtension({
    type: 'builtin',
    name: 'Where',
    container,
    envs: { GREETING: 'hi' },
  });
  const [pid, greeting] =
    (await manager.callTool('where__where')).content[0]?.text?.split(' ') ?? [];
  expect([Number(pid) === process.pid, greeting]).toEqual([false, 'hi']);
  expect(start.mock.calls).toMatchObject([[{ args: [SERVE, 'where'] }, { container }]]);
  expect(create).not.toHaveBeenCalled();
});

test('on stdio it answers what it can, and exits when input ends', () => {
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: info };
  const input = [
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/call', params: { name: 'hang' } },
    { id: 3, method: 'tools/call', params: { name: 'where' } },
  ]
    .map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }))
    .join('\r\n');
  const run = spawnSync(process.execPath, [SERVE, 'where'], { input, timeout: 50_000 });
  expect([run.status, String(run.stderr)]).toEqual([0, '']);
  const lines = String(run.stdout).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([1, 3]);
});

test('one server object is refused to a second owner, also once the first has stopped', async () => {
  const server = oldServer();
  const manager = managerOf([define('kit', () => server)], { onUnheardWarning() {} });
  await manager.addExtension({ type: 'builtin', name: 'kit', per: 'session' });
  const first = manager.scope();
  const second = () => manager.scope().callTool('kit__echo', { text: 'b' });
  await first.callTool('kit__echo', { text: 'a' });
  await expect(second()).rejects.toThrow('Make a new server in each call');
  expect((await first.callTool('kit__echo', { text: 'a' })).content[0]?.text).toBe('a');
  await first.close();
  await expect(second()).rejects.toThrow('Make a new server in each call');
});
