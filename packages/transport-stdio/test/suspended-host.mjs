// A host that makes three calls, suspends itself past their timeout, and then says how they ended.
import { writeSync } from 'node:fs';
import { ExtensionManager } from '@toolyard/core';
import { stdio } from '../dist/index.js';

const manager = new ExtensionManager({ transports: [stdio()] });
await manager.addExtension(JSON.parse(process.argv[2]));
const calls = [
  ['s__echo', { text: 'hi' }],
  ['s__big', { megabytes: 3 }],
  ['s__reply', { method: 'nothing/useful', id: null }],
].map(([name, args]) =>
  manager.callTool(name, args, { timeoutMs: 200 }).then(
    ({ content }) => content[0].text.length,
    ({ code }) => code,
  ),
);
await null;
writeSync(1, 'stopping\n');
process.kill(process.pid, 'SIGSTOP');
console.log(JSON.stringify(await Promise.all(calls)));
await manager.close();
