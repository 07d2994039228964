import { spawn } from 'node:child_process';
import { extensionKey } from '@toolyard/core';
import { systemSecretStore } from '@toolyard/store-keyring';
import * as http from '@toolyard/transport-http/node';
import { describeOwner, otherTenant } from '../cli/caller.js';
import { requiredCredentials } from '../cli/caller-needs.js';
import type { Output } from '../cli/output.js';
import { prompt } from '../cli/prompts.js';
import { LOGIN_COMMAND, type Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { readConfig } from '../wiring/config-source.js';

/** None of these is a shell, so the URL stays one argument. */
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

const PAGE_HINT =
  "If the provider's page showed an error, check client_id, redirect_uri and oauth_resource.";

export async function login(
  session: Session,
  name: string,
  flags: { port?: number; forget?: boolean },
): Promise<void> {
  const { output, signal, caller } = session;
  const read = await readingConfig(readConfig({ config: session.config.requireFiles() }));
  const { extensions } = read;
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
  if (caller && !config.per) {
    throw usageError(
      `All callers share the login to ${name}. Leave out --caller, or give its entry "per: caller".`,
    );
  }
  const [credential] = requiredCredentials(config);
  if (!caller && credential)
    throw usageError(`${name} needs ${credential} from each caller. Name one with --caller ID.`);
  const mismatch = caller && otherTenant(read, caller);
  if (mismatch) output.warn(mismatch);
  const isTenants = config.per === 'tenant' && caller?.tenant;
  const owner = isTenants ? { tenant: caller.tenant } : caller;
  const target = owner ? `${name} as ${describeOwner(owner)}` : name;
  const options = { secrets: systemSecretStore(), extensions, loginCommand: LOGIN_COMMAND };
  const openManager = async () => {
    const toolyard = await session.open({ lazy: true });
    await toolyard.checkSecretKey();
    await toolyard.ready();
    return toolyard;
  };
  if (flags.forget) {
    const outcome = await (caller
      ? (await openManager()).logout(config.name, { caller })
      : http.logout(config, options));
    output.result(outcome, () =>
      outcome.loggedOut ? `Forgot the login to ${target}.` : `There was no login to ${target}.`,
    );
    return;
  }
  let isShown = false;
  const open = (url: URL): void => {
    isShown = true;
    output.note(`Log in to ${target} at:\n${url.href}`);
    if (output.interactive) openBrowser(url, output);
  };
  const askAddress = output.interactive ? askForAddress : undefined;
  try {
    const way = { open, askAddress, signal, port: flags.port };
    const as = caller && { caller, manager: await openManager() };
    const outcome = await http.login(config, { ...options, ...way, as });
    output.result(outcome, () =>
      outcome.loggedIn ? `Logged in to ${target}.` : `${name} needs no login.`,
    );
  } catch (error) {
    // A provider that refuses on its own page never sends the browser back, and the user gives up.
    if (isShown && signal.aborted) output.note(PAGE_HINT);
    throw error;
  }
}

function openBrowser(url: URL, output: Output): void {
  const [program = 'xdg-open', ...args] = OPENERS[process.platform] ?? [];
  spawn(program, [...args, url.href], { stdio: 'ignore', detached: true })
    .on('error', () => output.note('No browser could be opened, so open that address yourself.'))
    .unref();
}

function askForAddress({ signal }: { signal: AbortSignal }): Promise<string> {
  return prompt('Paste the address at which the browser ends, even if it shows an error: ', signal);
}
