import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startRedis } from '../../../test-support/redis-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { startPlayground } from './playground-process.js';
import { ask } from './sockets.js';

const STORE_KEY = randomBytes(32).toString('hex');

async function start(config: object = {}): Promise<string> {
  const home = scratchFolder();
  const file = join(home, 'toolyard.yaml');
  const crm = { cmd: process.execPath, envs: { TOKEN: '${caller:TOKEN}' } };
  writeFileSync(file, JSON.stringify({ extensions: { crm }, ...config }));
  const env = { TOOLYARD_HOME: home, STORE_KEY };
  const { url, stop } = await startPlayground(['--config', file], env);
  onTestFinished(async () => void (await stop()));
  return url;
}

test('the callback needs no token and opens nothing else, and a caller with no id is not the host', async () => {
  const url = await start();
  const { origin } = new URL(url);
  const statusOf = async (path: string, headers = {}) => {
    const [response] = await once(get(origin + path, { headers, agent: false }), 'response');
    return response.resume().statusCode;
  };
  expect(await statusOf('/callback?state=any')).toBe(200);
  expect(await statusOf('/callback', { host: 'example.com' })).toBe(403);
  expect(await statusOf('/callback', { origin: 'http://example.com' })).toBe(403);
  expect(await statusOf('/callback/index.html')).toBe(401);
  await expect(once(new WebSocket(`${origin}/callback`), 'open')).rejects.toThrow('401');

  for (const query of ['caller=', 'tenant=acme', `caller=${'a'.repeat(201)}`]) {
    expect((await once(new WebSocket(`${url}&${query}`), 'close'))[0]).toBe(1008);
  }
  expect(await ask(url, 'setCredential', { name: 'TOKEN', value: 'any' })).toMatchObject({
    error: { code: 'FORBIDDEN' },
  });
});

test("with a secret key, a caller's credential goes to the shared store", async (context) => {
  const redis = await startRedis(context);
  const store = { redis: redis.url, secret_key: '${env:STORE_KEY}' };
  const [one, other] = await Promise.all([start({ store }), start({ store })]);
  await ask(`${one}&caller=alice`, 'setCredential', { name: 'TOKEN', value: 'hers' });
  for (const [id, isSet] of Object.entries({ alice: true, bob: false })) {
    const answer = await ask(`${other}&caller=${id}`, 'listCredentials', { name: 'crm' });
    expect(answer).toMatchObject({ result: [{ name: 'TOKEN', isSet }] });
  }
  const echoed = await ask(one, 'runScript', { code: `return '${STORE_KEY}'` });
  expect(echoed).toMatchObject({ result: { content: [{ text: '***' }] } });
});
