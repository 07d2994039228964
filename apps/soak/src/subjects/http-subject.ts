import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { builtFile, entrySubject, type Subject } from './subject.js';

/** A server on loopback that comes back on the same port, without its sessions, when it dies. */
export async function httpSubject(): Promise<Subject> {
  let port = 0;
  const start = (): ChildProcess =>
    fork(builtFile('http-server'), [`${port}`], { execArgv: [], stdio: 'ignore' }).once(
      'exit',
      revive,
    );
  const revive = (): void => {
    server = start();
  };
  let server = start();
  [{ port }] = await once(server, 'message');

  return entrySubject(
    { type: 'streamable_http', name: 'http', uri: `http://127.0.0.1:${port}/mcp` },
    {
      weight: 12,
      async dispose() {
        server.off('exit', revive).kill('SIGKILL');
        await once(server, 'exit');
      },
    },
  );
}
