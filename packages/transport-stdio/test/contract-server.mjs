import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { contractServer } from '@toolyard/sdk/testing';

appendFileSync(process.argv[2], `${process.pid}\n`);
const receive = contractServer({
  send: (message) => console.log(JSON.stringify(message)),
  credential: process.env.TOKEN,
  tasks: true,
  crash: () => process.exit(1),
});
createInterface({ input: process.stdin }).on('line', (line) => receive(JSON.parse(line)));
