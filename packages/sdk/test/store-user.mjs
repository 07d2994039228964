// Another process that shares a store: it counts, or takes a lock and keeps it.
import { join } from 'node:path';
import { fileSecretStore, fileStore, withFileLock } from '../dist/node.js';

const [job, folder] = process.argv.slice(2);
if (job === 'hold') {
  await withFileLock(join(folder, 'thing'), () => {
    console.log('held');
    return new Promise((resolve) => setTimeout(resolve, 60_000));
  });
}
const store = fileStore(folder);
const secrets = fileSecretStore(join(folder, 'secrets.json'));
for (let turn = 0; turn < 15; turn++) {
  await store.update('count', (count = 0) => count + 1);
  await secrets.withLock('count', async () => {
    await secrets.set('count', String(Number((await secrets.get('count')) ?? 0) + 1));
  });
}
