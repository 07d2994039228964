// Stops a process while it can open no file, and prints how that process ended.
import { openSync } from 'node:fs';
import { hostLauncher } from '../dist/node.js';

const started = await hostLauncher().start(
  { cmd: 'sleep', args: ['60'], env: {} },
  { extension: 'test', workingDirectory: '/', signal: new AbortController().signal, log() {} },
);
try {
  for (;;) openSync(process.execPath);
} catch (error) {
  if (error.code !== 'EMFILE') throw error;
}
await started.stop({ force: true });
console.log((await started.exited).signal);
