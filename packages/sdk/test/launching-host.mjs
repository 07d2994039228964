// A host that launches the script in its argument as a carried file, and passes its output on.
import { hostLauncher } from '../dist/node.js';

const started = await hostLauncher().start(
  { cmd: 'sh', args: ['${files}/run.sh'], env: {}, files: { 'run.sh': process.argv[2] } },
  { extension: 'test', workingDirectory: '/', signal: new AbortController().signal, log() {} },
);
started.onStdout((chunk) => process.stdout.write(chunk));
