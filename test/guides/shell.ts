import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { onTestFinished } from 'vitest';

/** The reader's terminal: one bash, which keeps its folder, variables and jobs until the test ends. */
export function openShell(cwd: string, env: NodeJS.ProcessEnv) {
  const bash = spawn('bash', ['--noprofile', '--norc', '-o', 'pipefail'], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const events = new EventEmitter();
  const marker = randomUUID();
  let unread = '';
  bash.stdout.setEncoding('utf8').on('data', (text) => {
    unread += text;
    events.emit('output');
  });
  const exited = once(bash, 'exit');
  onTestFinished(async () => {
    // Its process group also has the jobs that a failed guide left in the background.
    if (bash.pid && bash.exitCode === null) process.kill(-bash.pid, 'SIGKILL');
    await exited;
  });
  bash.stdin.write('exec 2>&1\n');

  async function readUntil(pattern: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const match = pattern.exec(unread);
      if (match) {
        unread = unread.slice(match[0].length);
        return match;
      }
      const ended = await Promise.race([once(events, 'output').then(() => false), exited]);
      if (ended) throw new Error(`The shell ended after printing:\n${unread}`);
    }
  }

  return {
    /** Types a command and waits for its end. The next command finds its status in `$?`. */
    async run(command: string): Promise<{ output: string; status: number }> {
      bash.stdin.write(
        `{ ${command}\n} </dev/null; last=$?; echo "${marker} $last"; (exit $last)\n`,
      );
      const [, output = '', status] = await readUntil(new RegExp(`^(.*?)${marker} (\\d+)\n`, 's'));
      return { output, status: Number(status) };
    },
    /** Waits for the next line that a job in the background prints. */
    nextLine: async (): Promise<string> => (await readUntil(/^.*\n/))[0],
  };
}

export type Shell = ReturnType<typeof openShell>;
