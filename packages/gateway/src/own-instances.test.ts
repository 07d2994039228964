import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, type Guard, type ManagerOptions, ToolyardError } from '@toolyard/core';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import {
  clientOf,
  type Era,
  entry,
  listening,
  managerOf,
  overHttp,
  overStdio,
  post,
  textOf,
} from '../test/gateways.js';
import { watchedClient } from '../test/watched-clients.js';
import { gatewayHandlers, type ServeHttpOptions } from './index.js';

const LONG = { timeout: 15_000 };

/** A client's token is `id` or `id@tenant`. Its credential upstream is its tenant or else its id, and `none` has none. */
function verify({ token = '' }): Caller {
  const [id = '', tenant] = token.split('@');
  return { id, ...(tenant && { tenant }) };
}

async function gatewayOf(per: string, options: ServeHttpOptions = {}, more: ManagerOptions = {}) {
  const envs = per === 'tenant' ? {} : { TOKEN: `\${caller:TOKEN}` };
  const manager = await managerOf(
    { ...entry('legacy', 'own-server.mjs'), per, envs },
    {
      credentials: (_name, { caller }) =>
        caller.id === 'none' ? undefined : (caller.tenant ?? caller.id),
      // Told of roots, the server asks for them as it starts, and logs the answer at no fixed time.
      handlers: gatewayHandlers({ capabilities: ['elicitation', 'sampling'] }),
      ...more,
    },
  );
  const gateway = await listening(manager, { verify, ...options });
  async function connect(token: string, era: Era = 'legacy') {
    const pipe = overHttp(gateway.url, token);
    const made = await clientOf(era, pipe, token);
    const heard: string[] = [];
    made.client.fallbackNotificationHandler = async ({ method, params }) =>
      void heard.push(String(params?.data ?? params?.uri ?? method));
    return { ...made, pipe, heard, pid: async () => Number(await made.text('s__pid')) };
  }
  return { manager, gateway, connect };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('two tenants act as themselves upstream, with both stock clients and in both eras', async () => {
  const { gateway } = await gatewayOf('caller');
  const clients = [
    ['1.x', '2024-11-05'],
    ['1.x', '2025-11-25'],
    ['2.x', '2025-11-25'],
    ['2.x', '2026-07-28'],
  ] as const;
  async function use(tenant: string, [line, revision]: (typeof clients)[number]) {
    const pipe = overHttp(gateway.url, `ada@${tenant}`);
    const { client, faults } = await watchedClient(line, revision, pipe);
    const { tools } = await client.listTools();
    const ref = { type: 'ref/prompt', name: `s__${tenant}` } as const;
    expect({
      instructions: client.getInstructions() ?? `## s\n\nFor ${tenant}.`,
      tools: tools.map(({ name }) => name).filter((name) => name.startsWith('s__of_')),
      result: textOf(await client.callTool({ name: 's__whoami' })),
      prompts: (await client.listPrompts()).prompts,
      resources: (await client.listResources()).resources,
      read: (await client.readResource({ uri: 'note://own' })).contents,
      completed: await client.complete({ ref, argument: { name: 'name', value: '' } }),
      faults,
    }).toMatchObject({
      instructions: `## s\n\nFor ${tenant}.`,
      tools: [`s__of_${tenant}`],
      result: expect.stringMatching(`^${tenant}`),
      prompts: [{ name: ref.name }],
      resources: [{ name: tenant }],
      read: [{ text: tenant }],
      completed: { completion: { values: [tenant] } },
      faults: [],
    });
  }
  await Promise.all(clients.flatMap((client) => [use('one', client), use('two', client)]));
});

test.for<Era>(['legacy', 'modern'])(
  "a %s client hears nothing of another caller's instance",
  async (era) => {
    const { manager, connect } = await gatewayOf('caller');
    const watch = async (id: string) => {
      await manager.listTools({ caller: { id } });
      const made = await connect(id, era);
      if (era === 'legacy') await made.client.subscribeResource({ uri: 'note://own' });
      else {
        const lists = {
          toolsListChanged: true,
          promptsListChanged: true,
          resourcesListChanged: true,
        };
        await made.client.listen({ ...lists, resourceSubscriptions: ['note://own'] });
      }
      return made;
    };
    const [ada, bob] = await Promise.all([watch('ada'), watch('bob')]);
    expect(bob.client.getInstructions()).toContain('For bob.');
    await ada.text('s__grow');
    await ada.text('s__touch');
    await expect
      .poll(() => ada.heard, LONG)
      .toEqual(expect.arrayContaining(['notifications/tools/list_changed', 'note://own']));
    if (era === 'legacy') {
      process.kill(await ada.pid(), 'SIGUSR2');
      await expect.poll(() => ada.heard, LONG).toContain('log of ada');
    }
    await manager.restartExtension('s', { caller: { id: 'ada' } });
    await (await connect('none', era)).client.listTools();

    // Whatever had been sent to bob would come before this.
    await bob.text('s__touch');
    await expect.poll(() => bob.heard, LONG).toEqual(['note://own']);
  },
);

test("a tenant's instance tells all its callers of changes, and none of them its logs", async () => {
  const { manager, connect } = await gatewayOf('tenant');
  const logged = new Promise((resolve) =>
    manager.on('log', ({ message }) => message === 'log of nobody' && resolve(true)),
  );
  const [ada, bob, other] = await Promise.all([
    connect('ada@one'),
    connect('bob@one'),
    connect('ada@two'),
  ]);
  for (const { client } of [bob, other]) await client.subscribeResource({ uri: 'note://own' });
  process.kill(await ada.pid(), 'SIGUSR2');
  await logged;
  const said = (heard: string[]) => heard.filter((one) => !one.endsWith('list_changed'));
  await ada.text('s__touch');
  await ada.text('s__touch');
  await expect.poll(() => said(bob.heard), LONG).toEqual(['note://own', 'note://own']);
  await other.text('s__touch');
  await expect.poll(() => said(other.heard), LONG).toEqual(['note://own']);
});

test("a schema of one caller's instance does not change what another is shown", async () => {
  const connect = async ({ name }, { owner }) => {
    const outputSchema = {
      $id: 'https://example.com/one',
      type: 'object',
      title: owner?.id ?? name,
    };
    const tools = [{ name: 'run', inputSchema: { type: 'object' }, outputSchema }];
    return { listTools: async () => tools, callTool: async () => ({}), close: async () => {} };
  };
  const transports = [{ apiVersion: 1, type: 't', config: z.object({}), connect }];
  const manager = await managerOf({ type: 't', name: 'own', per: 'caller' }, { transports });
  const { url } = await listening(manager, { verify, onError() {} });
  const idsOf = async (token: string) => {
    const { result } = await post(url, 'tools/list', {}, { authorization: `Bearer ${token}` });
    return result.tools.map(({ outputSchema }) => outputSchema.$id);
  };
  await idsOf('ada');
  await manager.addExtension({ type: 't', name: 'shared' });
  expect(await idsOf('bob')).toEqual([undefined, 'https://example.com/one']);
});

test('a client on stdio that a reload makes another caller leaves its instance behind', async () => {
  const { manager } = await gatewayOf('session');
  let become = (_id: string): void => undefined;
  const pipe = overStdio(manager, {
    onReloadable(prepare) {
      become = (id) => prepare({ caller: { id }, drainTimeoutMs: 0 })();
    },
  });
  const { text } = await clientOf('legacy', pipe);
  const pid = Number(await text('s__pid'));
  become('bob');
  expect(await text('s__of_bob')).toBe('bob');
  await expect.poll(() => isRunning(pid), LONG).toBe(false);
});

test("a caller's failed instance spoils neither the probes nor the metrics", async () => {
  const { gateway, connect } = await gatewayOf('caller', {}, { onUnheardWarning() {} });
  expect(await (await connect('broken', 'modern')).text('s__whoami')).toContain('is down');
  const get = (path: string) =>
    fetch(new URL(path, gateway.url), { headers: { authorization: 'Bearer ada' } });
  expect([(await get('/healthz')).status, (await get('/readyz')).status]).toEqual([200, 200]);
  const metrics = await (await get('/metrics')).text();
  expect(metrics).toMatch(/state="failed"} 0/);
  expect(metrics).not.toMatch(/state="failed"} 1|broken/);
});

test('a caller who lacks a credential learns which, and is never asked for it', async () => {
  const { manager, connect } = await gatewayOf('caller', {}, { credentials: undefined });
  const { client, asked, heard } = await connect('ada');
  const { tools } = await client.listTools();
  expect(tools).toMatchObject([
    {
      name: 'toolyard_log_in',
      description: expect.stringContaining("s: needs the user's own TOKEN"),
    },
  ]);
  for (const name of ['toolyard_log_in', 's__whoami']) {
    expect(await client.callTool({ name })).toMatchObject({
      isError: true,
      _meta: { 'toolyard/failure': { code: 'AUTH_REQUIRED', extension: 's', missing: ['TOKEN'] } },
    });
  }
  expect(asked).toEqual([]);

  heard.length = 0;
  await manager.setCredential('TOKEN', 'given', { caller: { id: 'ada' } });
  await expect.poll(() => heard, LONG).toContain('notifications/tools/list_changed');
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('s__whoami');
  expect(names).not.toContain('toolyard_log_in');
});

describe('an instance of a session', () => {
  test('ends with it: by DELETE, by expiry and when the gateway closes', async () => {
    const limits: { sessionIdleMs?: number } = {};
    const { gateway, connect } = await gatewayOf('session', { limits });
    const [deleted, expired, open] = await Promise.all([
      connect('ada'),
      connect('ada'),
      connect('ada'),
    ]);
    const pids = await Promise.all([deleted.pid(), expired.pid(), open.pid()]);
    expect(new Set(pids).size).toBe(3);

    await deleted.pipe.terminateSession();
    await expect.poll(() => pids.map(isRunning), LONG).toEqual([false, true, true]);
    limits.sessionIdleMs = 1;
    await expired.client.close();
    await expect.poll(() => pids.map(isRunning), LONG).toEqual([false, false, true]);
    await gateway.close();
    expect(pids.map(isRunning)).toEqual([false, false, false]);
  });

  test('that is still stopping is waited for when the gateway closes', async () => {
    let hasStopped = false;
    const connect = async () => ({
      listTools: async () => [],
      callTool: async () => ({ content: [] }),
      close: async () => {
        await sleep(1000);
        hasStopped = true;
      },
    });
    const transports = [{ apiVersion: 1, type: 't', config: z.object({}), connect }];
    const manager = await managerOf({ type: 't', name: 'own', per: 'session' }, { transports });
    const gateway = await listening(manager, { verify });
    const pipe = overHttp(gateway.url, 'ada');
    await (await clientOf('legacy', pipe)).client.listTools();
    await pipe.terminateSession();
    await gateway.close();
    expect(hasStopped).toBe(true);
  });

  test('cannot be reached by naming its session, and clients with none share one of their caller', async () => {
    const { manager, gateway, connect } = await gatewayOf('session');
    let session = '';
    manager.on('call', (call) => {
      session ||= `${call.session}`;
    });
    const ada = await connect('ada');
    const pid = await ada.pid();
    const sessionless = await (await connect('ada', 'modern')).pid();
    expect(sessionless).not.toBe(pid);
    for (const name of [session, `${ada.pipe.sessionId}`]) {
      const headers = { authorization: 'Bearer ada', 'mcp-session-id': name };
      const { result } = await post(
        gateway.url,
        'tools/call',
        { name: 's__pid', session },
        headers,
      );
      expect(textOf(result)).toBe(`${sessionless}`);
    }
  });

  test.for<Era>(['legacy', 'modern'])('ends with a %s client on a pair of streams', async (era) => {
    const { manager } = await gatewayOf('session');
    const { client, text } = await clientOf(era, overStdio(manager));
    expect(await text('s__capabilities')).toBe('elicitation,sampling');
    const pid = Number(await text('s__pid'));
    await client.close();
    await expect.poll(() => isRunning(pid), LONG).toBe(false);
  });

  test('asks its own client outside a call, while guards let that use it', async () => {
    let isBarred = false;
    const guard: Guard = {
      read() {
        if (isBarred) throw new ToolyardError('FORBIDDEN', 'No more.');
      },
    };
    const { manager, connect } = await gatewayOf('session', {}, { guards: [guard] });
    const [ada, bob] = await Promise.all([connect('ada'), connect('bob')]);
    const pid = await ada.pid();
    process.kill(pid, 'SIGHUP');
    await expect.poll(() => ada.heard.join(), LONG).toContain('by ada');
    expect(bob.heard.join()).not.toContain('by ');

    isBarred = true;
    const logged: string[] = [];
    manager.on('log', ({ message }) => logged.push(message));
    process.kill(pid, 'SIGHUP');
    await expect.poll(() => logged.join(), LONG).toContain('may not use this extension');
    await ada.client.ping();
    expect(ada.heard.join()).not.toContain('may not use');
  });

  test.for([[undefined], [['roots']]] as const)(
    'gets roots only if the operator lists them: %j',
    async ([sessionCapabilities]) => {
      const { manager, gateway } = await gatewayOf('session', { sessionCapabilities });
      const logged: string[] = [];
      manager.on('log', ({ message }) => logged.push(message));
      const { text } = await clientOf('legacy', overHttp(gateway.url, 'ada'), 'ada', { roots: {} });
      expect(await text('s__capabilities')).toBe(sessionCapabilities ? 'roots' : '');
      if (sessionCapabilities)
        await expect.poll(() => logged.join(), LONG).toContain('file:///ada');
    },
  );
});
