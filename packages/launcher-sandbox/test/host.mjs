// A host in a process of its own, which a test can run as another user, or kill.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { hostLauncher } from '@toolyard/sdk/node';
import { sandboxLauncher } from '../src/index.js';

const { spec, sandbox, killAfter } = JSON.parse(process.argv[2]);
if (killAfter) {
  // The watchdog then waits for this file between TERM and KILL, and not for one second.
  const { spawn } = childProcess;
  const wait = `for _ in $(seq 600); do [ -s '${killAfter}' ] || sleep 0.05; done`;
  childProcess.spawn = (file, args, options) =>
    spawn(
      file,
      args.map((arg) => arg.replace(/^sleep 1$/m, () => wait)),
      options,
    );
  syncBuiltinESMExports();
}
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
