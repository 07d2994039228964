// Usage: halting-writer.mjs JOB FOLDER CALL NTH SIGNAL. Does one write, and sends itself the signal
// just before the nth use of that file system call, as a Ctrl-Z or a kill at the worst moment would.
import { writeSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

const [job, folder, call, nth, signal] = process.argv.slice(2);
const original = fs[call];
let count = 0;
fs[call] = (...args) => {
  if (++count === Number(nth)) {
    writeSync(1, 'halting\n');
    process.kill(process.pid, signal);
  }
  return original(...args);
};
syncBuiltinESMExports();

const sdk = await import('../dist/node.js');
const store = sdk.fileStore(folder);
const secrets = sdk.fileSecretStore(join(folder, 'secrets.json'));
const jobs = {
  append: () => store.update('list', (list = []) => [...list, 'child']),
  takeFirst: () => store.update('list', (list) => (list.length > 1 ? list.slice(1) : undefined)),
  expiring: () => store.set('key', 1, { ttlMs: 600_000 }),
  secret: () => secrets.set('CHILD', 'hunter2'),
  token: () => secrets.withLock('TOKEN', () => secrets.set('TOKEN', 'stale')),
  file: () => sdk.writeFileAtomic(join(folder, 'file'), 'hunter2'),
  // How release 1 changed a file: nothing stops the write once the lock is lost.
  unfenced: () =>
    sdk.withFileLock(join(folder, 'file'), () =>
      sdk.writeFileAtomic(join(folder, 'file'), 'child'),
    ),
};
await jobs[job]().catch((error) => {
  console.log(error.message);
  process.exitCode = 1;
});
