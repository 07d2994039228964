// The daemon's process, which `startDaemon` starts. It has no terminal, and reports once to its parent.
import { failureOf, type Reply } from './protocol.js';
import { runDaemon } from './server/run-daemon.js';

const [mode, ...configs] = process.argv.slice(2);

/** The parent may have gone, which changes nothing. */
function report(reply: Reply): Promise<unknown> {
  return new Promise((sent) => (process.send ? process.send(reply, sent) : sent(undefined)));
}

const running = await runDaemon(configs, mode === 'lasting').catch(async (error) => {
  await report({ failure: failureOf(error) });
  process.exit(1);
});
if (running) {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => running.stop());
  process.on('uncaughtException', (error) => {
    process.exitCode = 1;
    running.stop(`of an unexpected error: ${error.stack ?? error}`);
  });
}
await report({});
await running?.ended.catch(() => (process.exitCode = 1));
// A third party's transport may have left a handle open.
process.exit();
