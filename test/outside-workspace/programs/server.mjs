// The contract's server on stdio. It adds its process id to the file that its last argument names.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { contractServer } from '@toolyard/sdk/testing';

appendFileSync(process.argv.at(-1), `${process.pid}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const receive = contractServer({ send, crash() {} });
createInterface({ input: process.stdin }).on('line', (line) => receive(JSON.parse(line)));
