import { spawn } from 'node:child_process';
import { extensionKey } from '@toolyard/core';
import { systemSecretStore } from '@toolyard/store-keyring';
import * as http from '@toolyard/transport-http/node';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { readConfig } from '../wiring/config-source.js';

/** None of these is a shell, so the URL stays one argument. */
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

export async function login(
  session: Session,
  name: string,
  flags: { port?: number; forget?: boolean },
): Promise<void> {
  const { output, signal } = session;
  const { extensions } = await readingConfig(readConfig({ config: session.requireConfig() }));
  const remote = extensions.filter(
    ({ type }) => type === 'streamable_http' || type === 'legacy_sse',
  );
  const config = remote.find((entry) => extensionKey(entry.name) === extensionKey(name));
  if (!config) {
    const known = remote.map((entry) => entry.name).join(', ');
    throw usageError(
      `The config has no streamable_http or legacy_sse extension "${name}". ${known ? `It has: ${known}.` : 'Add one first.'}`,
      'NOT_FOUND',
    );
  }
  const secrets = systemSecretStore();
  if (flags.forget) {
    const outcome = await http.logout(config, { secrets, extensions });
    output.result(outcome, () =>
      outcome.loggedOut ? `Forgot the login to ${name}.` : `There was no login to ${name}.`,
    );
    return;
  }
  const open = (url: URL): void => {
    output.note(`Log in to ${name} at:\n${url.href}`);
    if (!output.interactive) return;
    const [program = 'xdg-open', ...args] = OPENERS[process.platform] ?? [];
    const opener = spawn(program, [...args, url.href], { stdio: 'ignore', detached: true });
    opener
      .on('error', () => output.note('No browser could be opened, so open that address yourself.'))
      .unref();
  };
  const outcome = await http.login(config, { secrets, extensions, open, signal, port: flags.port });
  output.result(outcome, () =>
    outcome.loggedIn ? `Logged in to ${name}.` : `${name} needs no login.`,
  );
}
