import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { freePort, startRedis } from '../../../test-support/redis-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { redisStore } from './redis-store.js';
import { parseRedisUrl, tlsOptionsOf } from './redis-url.js';

const increment = (count: unknown) => Number(count ?? 0) + 1;

function open(url: string, timeoutMs = 20_000) {
  const store = redisStore({ url, timeoutMs });
  onTestFinished(() => store.close());
  return store;
}

async function server(context: TestContext, ...args: string[]) {
  const { url } = await startRedis(context, ['--repl-diskless-sync-delay', '0', ...args]);
  const admin = new Redis(url, { enableReadyCheck: false });
  onTestFinished(() => admin.disconnect());
  return { url, port: Number(new URL(url).port), admin };
}

/** A provider's one address, which leads each new connection to the port that is set at that time. */
async function endpoint(port: number, listener: Server = createServer(), event = 'connection') {
  const state = { port, connections: 0, upstreams: [] as Socket[], ownPort: 0, url: '' };
  listener.on(event, (client: Socket) => {
    const upstream = connect(state.port, '127.0.0.1');
    state.connections++;
    state.upstreams.push(upstream);
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close());
  state.ownPort = (listener.address() as AddressInfo).port;
  state.url = `redis://127.0.0.1:${state.ownPort}`;
  return state;
}

test.for(['yes', 'no'])(
  'when a replica is promoted, each write is made once (replica-serve-stale-data %s)',
  async (stale, context) => {
    const first = await server(context, '--replica-serve-stale-data', stale);
    const second = await server(context, '--replicaof', '127.0.0.1', `${first.port}`);
    const address = await endpoint(first.port);
    const store = open(address.url);
    const keys = ['a', 'b', 'c', 'd'];
    const countAll = () => Promise.all(keys.map((key) => store.update(key, increment)));
    await countAll();
    await expect.poll(() => second.admin.dbsize(), { timeout: 20_000 }).toBe(keys.length);

    await second.admin.call('REPLICAOF', 'NO', 'ONE');
    // Its link to the new primary stays down, as in the first moments of a failover.
    await first.admin.config('SET', 'masterauth', 'not yet');
    await first.admin.call('REPLICAOF', '127.0.0.1', second.port);
    address.port = second.port;

    expect(await countAll()).toEqual([2, 2, 2, 2]);
    expect(await second.admin.mget(keys.map((key) => `toolyard:${key}`))).toEqual([...'2222']);
    expect(address.connections).toBe(2);
    await expect.poll(() => address.upstreams[0]?.destroyed).toBe(true);
  },
);

test('an address that stays on a replica is named as that, and still serves reads', async (context) => {
  const primary = await server(context);
  const replica = await server(context, '--replicaof', '127.0.0.1', `${primary.port}`);
  const address = await endpoint(replica.port);
  const store = open(address.url);
  await expect.poll(() => replica.admin.info(), { timeout: 20_000 }).toMatch('link_status:up');
  await expect(store.set('key', 1)).rejects.toThrow(/READONLY.*use the primary's address/);
  expect(address.connections).toBe(2);
  expect(await store.get('key')).toBeUndefined();
});

test('a write whose answer is lost in silence is not sent again', async (context) => {
  const { port, admin } = await server(context);
  const address = await endpoint(port);
  const store = open(address.url, 500);
  await expect.poll(() => store.get('count')).toBeUndefined();
  const cutOff = store.update('count', (count) => {
    address.upstreams.at(-1)?.unpipe();
    return increment(count);
  });
  await expect(cutOff).rejects.toThrow('no answer in 500 ms');
  await expect.poll(() => store.get('count')).toBe(1);
  expect(await admin.info('commandstats')).toContain('cmdstat_eval:calls=1,');
});

test('a server that is loading says so, and needs no script that it had before', async (context) => {
  const { url, admin } = await server(context, '--enable-debug-command', 'yes');
  const store = open(url);
  await store.update('count', increment);
  await admin.call('DEBUG', 'POPULATE', 1000, 'filler', 1024);
  await admin.call('CONFIG', 'SET', 'key-load-delay', 100_000, 'rdbcompression', 'no');
  await admin.config('SET', 'loading-process-events-interval-bytes', 1024);
  const other = admin.duplicate();
  onTestFinished(() => other.disconnect());
  const reloaded = admin.call('DEBUG', 'RELOAD');
  const said = () => store.get('count').catch((error) => error.message);
  await expect.poll(said, { timeout: 20_000 }).toMatch(/LOADING.*as soon as it has loaded/);
  await other.config('SET', 'key-load-delay', 0);
  await reloaded;
  await admin.script('FLUSH');
  await expect.poll(() => store.update('count', increment)).toBe(2);
});

test('an ACL user needs four commands, and is told which', async (context) => {
  const { url, admin } = await server(context);
  const rights = ['~toolyard:*', '+get', '+set', '+del', '+eval'];
  await admin.call('ACL', 'SETUSER', 'app@eu', 'on', '>100%:é#', ...rights);
  const store = open(url.replace('redis://', 'valkey://app%40eu:100%:é%23@'));
  expect(await store.update('count', increment)).toBe(1);
  await admin.call('ACL', 'SETUSER', 'app@eu', '-eval');
  await expect(store.update('count', increment)).rejects.toThrow(/NOPERM.*GET, SET, DEL and EVAL/);
});

test('a server without AUTH does not get the password into an error', async (context) => {
  const { url } = await server(context, '--rename-command', 'AUTH', '');
  const error = await open(url.replace('//', '//:hunter2@'))
    .get('key')
    .catch((thrown) => thrown);
  expect(error.message).toContain("unknown command 'auth'");
  expect(error.message).not.toContain('hunter2');
});

test("a cluster's node is named as that", async (context) => {
  const node = async () => {
    const bus = await freePort();
    const args = ['--cluster-enabled', 'yes', '--cluster-port', `${bus}`];
    return { bus, ...(await server(context, ...args)) };
  };
  const [owner, other] = [await node(), await node()];
  const store = open(other.url);
  const said = () => store.get('key').catch((error) => error.message);
  expect(await said()).toMatch(/CLUSTERDOWN.*node of a Redis Cluster/);
  await owner.admin.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16_383);
  await owner.admin.call('CLUSTER', 'MEET', '127.0.0.1', other.port, other.bus);
  await expect.poll(said, { timeout: 20_000 }).toMatch(/MOVED.*node of a Redis Cluster/);
});

test('TLS reaches a host that routes by name, if its certificate is trusted', async (context) => {
  const [key, cert] = [join(scratchFolder(), 'key.pem'), join(scratchFolder(), 'cert.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  const args = [...request.split(' '), '-keyout', key, '-out', cert];
  execFileSync(needProgram(context, 'openssl'), args, { stdio: 'ignore' });
  const front = createTlsServer();
  front.addContext('localhost', { key: readFileSync(key), cert: readFileSync(cert) });
  const { port, admin } = await server(context);
  const url = `rediss://localhost:${(await endpoint(port, front, 'secureConnection')).ownPort}`;
  await expect(open(url).get('key')).rejects.toThrow(/self-signed.*NODE_EXTRA_CA_CERTS/);

  const program = `import { redisStore } from './dist/index.js';
    await redisStore({ url: process.argv[1], timeoutMs: 20000 }).set('key', 7);`;
  await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program, url], {
    cwd: join(import.meta.dirname, '..'),
    env: { NODE_EXTRA_CA_CERTS: cert },
  });
  expect(await admin.get('toolyard:key')).toBe('7');
});

test.for([
  ['valkeys://cache.example.com.:6380/1', { servername: 'cache.example.com' }],
  ['redis://cache.example.com?ssl=True', { servername: 'cache.example.com' }],
  ['redis://cache.example.com?tls=1', { servername: 'cache.example.com' }],
  ['rediss://[::1]:6380', {}],
  ['rediss://127.0.0.1', {}],
  ['redis://cache.example.com', undefined],
] as const)('%s has the TLS options %j', ([url, options]) => {
  expect(tlsOptionsOf(parseRedisUrl(url))).toEqual(options);
});

test('tls=false is not passed on to the client, which would take it for on', () => {
  expect(parseRedisUrl('redis://cache?tls=false&family=6').href).toBe('redis://cache?family=6');
});

test.for(['redis://user:123#rest@host', 'redis://user:123?rest@host', 'redis://:%ff@host'])(
  'the password in %s is not misread',
  (url) => expect(() => redisStore({ url })).toThrow(/Percent-encode/),
);
