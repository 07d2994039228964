import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';

export type Variables = Record<string, string | undefined>;

const run = promisify(execFile);

/** The variables of a user with a home of their own and no session bus. */
export function headless(): Variables & { TOOLYARD_HOME: string } {
  const home = scratchFolder();
  return {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    TOOLYARD_HOME: join(home, 'toolyard'),
  };
}

/** Starts GNOME Keyring, unlocked, on a private bus, and gives the variables that reach it. */
export async function secretService(context: TestContext, user: Variables): Promise<Variables> {
  const [bus, keyring, send] = ['dbus-daemon', 'gnome-keyring-daemon', 'dbus-send'].map((name) =>
    needProgram(context, name),
  ) as [string, string, string];
  const folder = scratchFolder();
  const address = `unix:path=${join(folder, 'bus')}`;
  const env = { ...user, DBUS_SESSION_BUS_ADDRESS: address };
  // With no service folders, the bus starts nothing that the test would have to find and end.
  writeFileSync(
    join(folder, 'bus.conf'),
    `<busconfig><type>session</type><listen>${address}</listen><policy context="default">
      <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
    </policy></busconfig>`,
  );
  const daemon = spawn(bus, [`--config-file=${join(folder, 'bus.conf')}`, '--print-address'], {
    env,
  });
  endWithTest(daemon);
  await once(daemon.stdout, 'data');
  const service = spawn(keyring, ['--foreground', '--unlock', '--components=secrets'], { env });
  endWithTest(service);
  service.stdin.end('password');
  const question = ['--session', '--print-reply', '--dest=org.freedesktop.secrets'];
  const alias = ['/org/freedesktop/secrets', 'org.freedesktop.Secret.Service.ReadAlias'];
  await expect
    .poll(
      async () => (await run(send, [...question, ...alias, 'string:default'], { env })).stdout,
      {
        timeout: 20_000,
      },
    )
    .toContain('/collection/login');
  return env;
}

/** Runs `body` in a process of its own, as the native library reads the real environment. */
export async function inProcess(env: Variables, body: string): Promise<unknown> {
  const module = new URL('../dist/index.js', import.meta.url);
  const script = `import { keyringSecretStore, systemSecretStore } from '${module}';
    console.log(JSON.stringify({ value: await (async () => { ${body} })() }));`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], { env });
  return JSON.parse(stdout).value;
}

function endWithTest(child: ChildProcess): void {
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
}
