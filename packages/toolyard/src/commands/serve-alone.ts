import { Console } from 'node:console';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { Writable } from 'node:stream';
import { messageOf } from '@toolyard/core';
import {
  gatewayFromConfig,
  gatewayHandlers,
  type ServeHttpOptions,
  serveHttp,
  serveStdio,
  waitForStdioClient,
} from '@toolyard/gateway';
import { searchMode } from '@toolyard/search';
import { systemSecretStore } from '@toolyard/store-keyring';
import { ServeLog } from '../cli/serve-log.js';
import type { Session } from '../cli/session.js';
import { readingConfig } from '../cli/usage-error.js';
import type { Follower } from '../follower.js';
import { loadCodeMode } from '../load-code-mode.js';
import { LoopGuard } from '../loops/loop-guard.js';
import type { Toolyard } from '../toolyard.js';
import { readConfig } from '../wiring/config-source.js';

type Reloadable = NonNullable<ServeHttpOptions['onReloadable']>;

/** Without roots, since an older extension is never given those of a client on HTTP. */
const DECLARED_ON_HTTP = ['elicitation', 'sampling', 'apps'] as const;

export interface ServeFlags {
  http?: number;
  host?: string;
  search?: boolean;
  code?: boolean;
}

/** What stands in for standard input and output, for a client whose daemon has gone. */
export interface Streams {
  input: NodeJS.ReadableStream;
  output: NodeJS.WritableStream;
}

/** Serves with a manager in this process. `onReady` is called once the config has been found good. */
export async function serveAlone(
  session: Session,
  { http: port, host, search, code }: ServeFlags,
  streams?: Streams,
  onReady?: () => void,
): Promise<void> {
  const onStdio = port === undefined;
  const loops = new LoopGuard(resolve(session.config.require()));
  const onListening = onStdio ? undefined : loops.untilListening();
  // What an extension in this process prints must not get between the messages.
  if (onStdio) Object.assign(console, new Console(streamInto(session.output.log)));
  const { config, secrets, verify, oidc } = await readingConfig(prepare(session, onStdio));
  onReady?.();
  const log = new ServeLog(session.output, onStdio ? undefined : 'info');
  const { capabilities } = config;
  const client = onStdio
    ? await waitForStdioClient({ capabilities, input: streams?.input })
    : undefined;
  const handlers =
    client?.handlers ?? gatewayHandlers({ capabilities: capabilities ?? DECLARED_ON_HTTP });
  const toolyard = await session.open(
    { watch: true, serving: true, handlers, secrets, loops },
    ({ message }) => log.warn(message),
  );
  log.start(toolyard, config.logLevel);
  const mode = code ? await loadCodeMode() : search && searchMode;
  const tools = mode ? mode(toolyard, { search: await toolyard.createSearch() }) : undefined;

  const onReloadable: Reloadable = (prepareGateway) => {
    let hasAuthenticated = verify !== undefined || oidc !== undefined;
    const follower: Follower = async (sections) => {
      const {
        options,
        logLevel,
        loadVerifier,
        loadOidc,
        capabilities: next,
      } = sections.require('gateway');
      // Also for an unchanged section, since a token may have been replaced in the secret store.
      const tokens = onStdio ? undefined : await loadVerifier({ secrets });
      const provider = onStdio ? undefined : await loadOidc({ secrets });
      // Removing the last token or the provider lets nobody in, and not everybody.
      const commit = prepareGateway({
        ...options,
        oidc: provider,
        verify: tokens ?? (hasAuthenticated && !provider ? () => undefined : undefined),
      });
      return () => {
        if (`${next}` !== `${capabilities}`)
          session.output.warn(
            '"gateway.client_capabilities" has changed. It takes effect when Toolyard is started again.',
          );
        hasAuthenticated ||= tokens !== undefined || provider !== undefined;
        commit();
        log.setLevel(toolyard, logLevel);
      };
    };
    toolyard.follow(follower);
  };
  const onError = (error: unknown) => {
    const isWarning = error instanceof Error && error.name === 'ToolyardWarning';
    session.output[isWarning ? 'warn' : 'error'](toolyard.redact(messageOf(error)));
  };
  const options = { ...config.options, oidc, tools, onReloadable, onError };
  if (onStdio)
    await serveStdio(toolyard, {
      ...options,
      ...streams,
      client,
      clientDirectory: streams && process.cwd(),
      signal: session.signal,
    });
  else
    await listen(
      session,
      toolyard,
      {
        ...options,
        port,
        host,
        verify,
        store: toolyard.sharedStore,
        serverInfo: loops.serverInfo(),
      },
      onListening,
    );
  await toolyard.close();
}

function streamInto(take: (text: string) => void): Writable {
  return new Writable({
    write(chunk: Buffer, _encoding, done) {
      take(chunk.toString());
      done();
    },
  });
}

/** Reads what can be wrong in the `gateway` section before any extension is started. */
async function prepare(session: Session, onStdio: boolean) {
  const { sections } = await readConfig({ config: session.config.requireFiles() });
  const config = gatewayFromConfig(sections.gateway);
  const secrets = systemSecretStore();
  const verify = onStdio ? undefined : await config.loadVerifier({ secrets });
  const oidc = onStdio ? undefined : await config.loadOidc({ secrets });
  return { config, secrets, verify, oidc };
}

async function listen(
  session: Session,
  toolyard: Toolyard,
  options: ServeHttpOptions,
  onListening: (() => void) | undefined,
): Promise<void> {
  const { output, signal } = session;
  const gateway = await readingConfig(serveHttp(toolyard, options));
  onListening?.();
  output.note(`Serving MCP at ${gateway.url}`);
  if (output.json) output.print(JSON.stringify({ url: gateway.url }));
  if (!signal.aborted) await once(signal, 'abort');
  await gateway.close();
}
