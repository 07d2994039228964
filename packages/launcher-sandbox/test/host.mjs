// A host in a process of its own, which a test can run as another user, or kill.
import { hostLauncher } from '@toolyard/sdk/node';
import { sandboxLauncher } from '../src/index.js';

const { spec, sandbox } = JSON.parse(process.argv[2]);
const child = await (sandbox ? sandboxLauncher() : hostLauncher()).start(spec, {
  extension: 'probe',
  workingDirectory: process.cwd(),
  signal: new AbortController().signal,
  log() {},
  sandbox,
});
child.onStdout((chunk) => process.stdout.write(chunk));
child.onStderr((chunk) => process.stderr.write(chunk));
await child.exited;
await child.stop();
