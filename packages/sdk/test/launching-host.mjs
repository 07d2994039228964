// A host that launches a process with a file, which then prints the folder that holds it.
import { hostLauncher } from '../dist/node.js';

const started = await hostLauncher().start(
  { cmd: 'sh', args: ['${files}/run.sh'], env: {}, files: { 'run.sh': 'dirname "$0"; sleep 60' } },
  { extension: 'test', workingDirectory: '/', signal: new AbortController().signal, log() {} },
);
started.onStdout((chunk) => process.stdout.write(chunk));
