import { CommanderError } from 'commander';
import { buildProgram } from './program.js';
import { Session } from './session.js';

const argv = process.argv.slice(2);
const session = new Session();

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const) {
  process.on(signal, () => {
    // A second signal does not wait. What is left is then ended by the launcher's watchdog.
    if (session.signal.aborted) process.exit(code);
    session.interrupt(code);
  });
}
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has had enough, such as `head`, is no failure.
    if (error.code === 'EPIPE' || session.exitCode !== 0) return;
    session.exitCode = 1;
    if (stream === process.stdout)
      session.output.error(`The result could not be written: ${error.message}`);
  });
}

try {
  await buildProgram(session).parseAsync(argv, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) session.fail(error);
  else if (error.exitCode !== 0) session.misused(error.message, argv.includes('--json'));
}
await session.end();
// A third party's transport may have left a handle open.
process.exit(session.exitCode);
