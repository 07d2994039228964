// Adds to a shared counter once told to begin. It never closes its store, and must still exit.
import { once } from 'node:events';
import { redisStore } from '../dist/index.js';

const [url, times] = process.argv.slice(2);
const store = redisStore({ url, timeoutMs: 30_000 });
await store.get('count');
process.send('connected');
await once(process, 'message');
process.disconnect();
await Promise.all(
  Array.from({ length: Number(times) }, () => store.update('count', (count = 0) => count + 1)),
);
