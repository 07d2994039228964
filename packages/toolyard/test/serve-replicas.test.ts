import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { startRedis } from '../../../test-support/redis-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { connect, overHttp, sample, served } from './serve-project.js';

const SITE = readFileSync(new URL('../../../deploy/gateway/nginx.conf', import.meta.url), 'utf8');

/** Runs the documented nginx config on free ports, and resolves with its URL. */
async function startNginx(context: TestContext, [one, two]: number[]): Promise<string> {
  const folder = scratchFolder();
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = Object(probe.address());
  await once(probe.close(), 'close');
  const ports = new Map([
    ['8080', port],
    ['8081', one],
    ['8082', two],
  ]);
  const site = SITE.replace(/\b808\d\b/g, (written) => ports.get(written));
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; error_log log; events {} http { access_log off; ${paths}\n${site} }`,
  );
  const nginx = spawn(needProgram(context, 'nginx'), ['-p', folder, '-c', 'nginx.conf'], {
    stdio: 'ignore',
  });
  onTestFinished(() => void nginx.kill());
  const url = `http://127.0.0.1:${port}/mcp`;
  await expect.poll(async () => (await fetch(url)).status).toBe(405);
  return url;
}

async function cluster(context: TestContext, quotas: object[]) {
  needProgram(context, 'nginx');
  const redis = await startRedis(context);
  const config = { extensions: { s: sample() }, store: { redis: redis.url }, policy: { quotas } };
  // Each has a home of its own, so that Redis is all that they share.
  const projects = [served(config), served(config)] as const;
  const replicas = await Promise.all([projects[0].listen(), projects[1].listen()]);
  const url = await startNginx(
    context,
    replicas.map(({ port }) => port),
  );
  const { text } = await connect(overHttp(url));
  async function times(count: number, tool: string, args = {}): Promise<string[]> {
    const answers = [];
    while (answers.length < count) answers.push(await text(tool, args));
    return answers;
  }
  return { redis, projects, replicas, url, text, times };
}

test('two replicas behind nginx share one quota, and either takes any round of a call', async (context) => {
  const { times, url } = await cluster(context, [
    { per: 'caller', tool: 's__pid', rate: 10, window: 86_400 },
  ]);
  const answers = await times(30, 's__pid');
  const pids = answers.filter((answer) => /^\d+$/.test(answer));
  expect(pids).toHaveLength(10);
  expect(new Set(pids).size).toBe(2);
  expect(answers.filter((answer) => answer.includes('QUOTA_EXCEEDED'))).toHaveLength(20);
  // nginx takes turns, so each answer comes to the replica that did not ask.
  expect(await times(2, 's__ask')).toEqual(['Who? Ada', 'Who? Ada']);
  const pages = await Promise.all(Array.from({ length: 200 }, () => fetch(new URL('/login', url))));
  expect(new Set(pages.map(({ status }) => status))).toEqual(new Set([400, 429]));
});

test('restarting a replica under load loses no call, and repeats none', {
  timeout: 120_000,
}, async (context) => {
  const { projects, replicas, text } = await cluster(context, [
    { per: 'caller', concurrency: 100 },
  ]);
  const file = join(projects[0].folder, 'worked');
  const answers: string[] = [];
  let sent = 0;
  let loading = true;
  const lanes = Array.from({ length: 8 }, async () => {
    while (loading) answers.push(await text('s__work', { file, id: sent++ }).catch(String));
  });
  const hasWorked = ({ seen }: (typeof replicas)[0]) =>
    expect.poll(() => seen.stderr.split('"outcome":"ok"').length).toBeGreaterThan(20);
  try {
    await hasWorked(replicas[0]);
    expect(await replicas[0].stop()).toBe(0);
    await hasWorked(await projects[0].listen(replicas[0].port));
  } finally {
    loading = false;
    await Promise.all(lanes);
  }
  const each = Array.from({ length: sent }, (_, id) => `${id}`).sort();
  expect(answers.sort()).toEqual(each);
  expect(readFileSync(file, 'utf8').trim().split('\n').sort()).toEqual(each);
});

test('while Redis is down the replicas serve, each quota does as it is told, and they recover', {
  timeout: 120_000,
}, async (context) => {
  const { redis, projects, replicas, text, times } = await cluster(context, [
    { per: 'caller', tool: 's__pid', rate: 3, window: 86_400 },
    { per: 'caller', tool: 's__echo', rate: 1000, window: 86_400, on_store_error: 'refuse' },
  ]);
  await times(2, 's__cancelled');
  await redis.stop();
  expect((await times(10, 's__pid')).filter((answer) => /^\d+$/.test(answer))).toHaveLength(6);
  expect(await text('s__echo', { text: 'up' })).toContain('UNAVAILABLE');
  expect(replicas[0].seen.stderr).toMatch(/"level":"warning".*Redis/);

  await replicas[1].stop();
  const { url } = await projects[1].listen(replicas[1].port);
  await expect.poll(async () => (await fetch(new URL('/readyz', url))).status).toBe(200);
  expect(await times(2, 's__cancelled')).toEqual(['0', '0']);

  await redis.start();
  await expect.poll(() => times(2, 's__echo', { text: 'up' })).toEqual(['up', 'up']);
});

test('the config in the Kubernetes manifest serves', async (context) => {
  const manifest = readFileSync(
    new URL('../../../deploy/gateway/kubernetes.yaml', import.meta.url),
    'utf8',
  );
  const config = /toolyard\.yaml: \|\n((?: {4}.*\n)+)/.exec(manifest)?.[1] ?? '';
  const variables = { AGENT_TOKEN: 'token-of-agent', REDIS_URL: (await startRedis(context)).url };
  const { url } = await served(
    config.replace(/drain_delay: \d+/, 'drain_delay: 0'),
    variables,
  ).listen();
  const { names } = await connect(overHttp(url, 'token-of-agent'));
  expect((await names()).join()).toContain('todo');
});

test('pinned tools are withheld until Redis answers', async (context) => {
  const redis = await startRedis(context);
  await redis.stop();
  const config = {
    extensions: { s: sample() },
    store: { redis: redis.url },
    guards: { access: { pin: true } },
  };
  const { url } = await served(config).listen();
  await expect.poll(async () => (await fetch(new URL('/readyz', url))).status).toBe(200);
  const { names } = await connect(overHttp(url));
  expect(await names()).toEqual([]);
  await redis.start();
  await expect.poll(names).toContain('s__echo');
});
