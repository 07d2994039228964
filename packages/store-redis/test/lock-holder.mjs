// Works under a secret's lock: `count` adds to it, and `hold` writes beside it once told to.
import { once } from 'node:events';
import { encryptedSecretStore } from '@toolyard/sdk/node';
import { redisStore } from '../dist/index.js';

const [job, url, leaseMs] = process.argv.slice(2);
const store = redisStore({ url, timeoutMs: 30_000 });
const secrets = encryptedSecretStore(store, { key: process.env.KEY, leaseMs: Number(leaseMs) });
const told = () => {
  process.send('ready');
  return once(process, 'message');
};

if (job === 'count') {
  await told();
  const add = async () => secrets.set('u1/n', String(Number((await secrets.get('u1/n')) ?? 0) + 1));
  await Promise.all(Array.from({ length: 20 }, () => secrets.withLock('u1/lock', add)));
} else {
  const write = () => told().then(() => secrets.set('u1/token', 'stale'));
  process.send(
    await secrets.withLock('u1/lock', write).then(
      () => 'written',
      (error) => error.message,
    ),
  );
}
process.disconnect();
