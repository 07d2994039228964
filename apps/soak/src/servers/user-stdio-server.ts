import { mkdirSync, readdirSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { isRunning } from '../checks/is-running.js';
import { complain, readKey, userSession } from './user-session.js';

const [folder = '', extension = '', most] = process.argv.slice(2);
const { KEY } = process.env;

// The processes count themselves, so the check does not rest on what the manager says.
const register = join(folder, `running-${extension}`);
mkdirSync(register, { recursive: true });
writeFileSync(join(register, `${process.pid}`), '');
let running = 0;
for (const pid of readdirSync(register)) {
  if (isRunning(Number(pid))) running++;
  else rmSync(join(register, pid), { force: true });
}
if (running > Number(most)) complain(folder, 'limit', `${running} processes of ${extension} ran`);

const { mark, bad } = readKey(KEY);
writeSync(2, `Starting for ${mark} with ${KEY}\n`);
if (bad) process.exit(1);

const receive = userSession(folder, KEY, () => process.kill(process.pid, 'SIGKILL'));
createInterface({ input: process.stdin }).on('line', (line) =>
  receive(JSON.parse(line), (message) => process.stdout.write(`${JSON.stringify(message)}\n`)),
);
