import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type Caller, type ExtensionConfig, messageOf, ToolyardError } from '@toolyard/core';
import { untilAborted, withTimeout } from '@toolyard/core/timing';
import { expandVariables } from '@toolyard/core/variables';
import { systemSecretStore } from '@toolyard/store-keyring';
import { usageError } from '../cli/usage-error.js';
import type { Toolyard } from '../toolyard.js';

const LOOPBACK = /^(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|\[::1\])$/;

interface CallerLoginOptions {
  caller: Caller;
  port: number | undefined;
  signal: AbortSignal;
  open(url: URL): void;
  askAddress: ((request: { signal: AbortSignal }) => Promise<string>) | undefined;
}

/** Makes a caller's login from the terminal, in the two halves in which a web app makes it. */
export async function logInAsCaller(
  toolyard: Toolyard,
  entry: ExtensionConfig,
  { caller, port, signal, open, askAddress }: CallerLoginOptions,
): Promise<void> {
  const written = await redirectOf(entry);
  const address = URL.parse(written ?? 'http://127.0.0.1:0/callback');
  if (!address) throw usageError(`The redirect_uri of ${entry.name} is not a URL. Correct it.`);
  const isLocal = address.protocol === 'http:' && LOOPBACK.test(address.hostname);
  const ask = isLocal || port ? undefined : askAddress;
  if (!isLocal && !port && !ask) {
    throw usageError(
      `The redirect_uri of ${entry.name} is not on this machine. Give the --port to which it forwards, or log in on a terminal, where you can paste the address.`,
    );
  }
  const server = createServer();
  try {
    let redirectUri = written ?? '';
    if (!ask) {
      const own = isLocal ? Number(address.port || 80) : 0;
      if (own && port && own !== port)
        throw usageError(`The port ${port} is not the one in redirect_uri. Leave it out.`);
      const isNumeric = isLocal && !address.hostname.endsWith('localhost');
      const host = isNumeric ? address.hostname.replace(/[[\]]/g, '') : '127.0.0.1';
      const found = await listen(server, host, port ?? own);
      if (isLocal && !own) redirectUri = Object.assign(address, { port: `${found}` }).href;
    }
    const begun = toolyard.beginLogin(entry.name, { caller, redirectUri });
    const { url, expiresAt } = await untilAborted(signal, begun);
    const page = new URL(url);
    const answer = await withTimeout(
      expiresAt - Date.now(),
      (signal) => {
        open(page);
        return ask ? ask({ signal }) : answerAt(server, page.searchParams.get('state'));
      },
      { signal, error: () => new ToolyardError('TIMEOUT', 'The login has expired. Try again.') },
    );
    await toolyard.finishLogin(answer.trim(), { caller });
  } finally {
    server.close().closeAllConnections();
  }
}

async function redirectOf({ redirect_uri, envs }: ExtensionConfig): Promise<string | undefined> {
  if (typeof redirect_uri !== 'string') return undefined;
  const sources = { environment: { ...process.env, ...envs }, secrets: systemSecretStore() };
  return expandVariables(redirect_uri, 'redirect_uri', sources);
}

async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const message = `Cannot listen on port ${port} for the login: ${messageOf(cause)}. Free that port, or choose another.`;
    throw new ToolyardError('CONFIG_INVALID', message, { cause });
  }
  const address = server.address();
  return address && typeof address === 'object' ? address.port : port;
}

/** Any page in the browser can reach the port, but only the provider knows the state. */
function answerAt(server: Server, state: string | null): Promise<string> {
  return new Promise((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      const isAnswer = URL.parse(url, 'http://localhost')?.searchParams.get('state') === state;
      if (isAnswer) response.once('close', () => resolve(url));
      response
        .writeHead(isAnswer ? 200 : 404, {
          'content-type': 'text/plain',
          'cache-control': 'no-store',
        })
        .end(
          isAnswer
            ? 'Toolyard has the answer. You can close this tab and go back to the terminal.\n'
            : 'No login is waiting for this answer.\n',
        );
    });
  });
}
