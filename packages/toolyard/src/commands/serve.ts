import { Console } from 'node:console';
import { once } from 'node:events';
import { type ExtensionStatus, type LogLevel, messageOf, type SecretStore } from '@toolyard/core';
import {
  type GatewayVerifier,
  gatewayFromConfig,
  gatewayHandlers,
  type ServeHttpOptions,
  serveHttp,
  serveStdio,
} from '@toolyard/gateway';
import { searchMode } from '@toolyard/search';
import { systemSecretStore } from '@toolyard/store-keyring';
import { jsonLogs } from '@toolyard/telemetry';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import type { Toolyard } from '../toolyard.js';
import { readConfig } from '../wiring/config-source.js';
import { openStore } from '../wiring/stores.js';

interface Flags {
  http?: number;
  host?: string;
  search?: boolean;
}

export async function serve(session: Session, { http: port, host, search }: Flags): Promise<void> {
  const onStdio = port === undefined;
  if (onStdio && host !== undefined) throw usageError('--host needs --http PORT.');
  session.drainOnSignal();
  // What an extension in this process prints must not get between the messages.
  if (onStdio) Object.assign(console, new Console(process.stderr));
  const { config, secrets, verify, store } = await readingConfig(prepare(session, onStdio));
  const level = config.logLevel ?? (onStdio ? undefined : 'info');
  const toolyard = await session.open(
    { watch: true, handlers: gatewayHandlers(), secrets, store },
    level && (() => {}),
  );
  startLog(session, toolyard, level);
  const tools = search
    ? searchMode(toolyard, { search: await toolyard.createSearch() })
    : undefined;
  const options = { ...config.options, tools };
  if (onStdio) await serveStdio(toolyard, { ...options, signal: session.signal });
  else {
    const following = verify && followTokens(verify, toolyard, secrets, session);
    await listen(session, toolyard, { ...options, port, host, verify: following, store });
  }
  await toolyard.close();
  await store?.close?.();
}

/** Reads what can be wrong in the `gateway` section before any extension is started. */
async function prepare(session: Session, onStdio: boolean) {
  const { sections } = await readConfig({ config: session.requireConfig() });
  const config = gatewayFromConfig(sections.gateway);
  const secrets = systemSecretStore();
  const verify = onStdio ? undefined : await config.loadVerifier({ secrets });
  const store = sections.store ? await openStore(sections.store, secrets, process.env) : undefined;
  return { config, secrets, verify, store };
}

/** Verifies by the tokens of the config as last saved. Removing them all lets nobody in. */
function followTokens(
  first: GatewayVerifier,
  toolyard: Toolyard,
  secrets: SecretStore,
  { output }: Session,
): GatewayVerifier {
  let { config } = toolyard;
  let current: Promise<GatewayVerifier | undefined> = Promise.resolve(first);
  const load = async (): Promise<GatewayVerifier | undefined> =>
    gatewayFromConfig(config.sections.gateway).loadVerifier({ secrets });
  return async (request) => {
    if (config !== toolyard.config) {
      const before = current;
      config = toolyard.config;
      current = load().catch((error) => {
        output.error(`The tokens stay as they were: ${messageOf(error)}`);
        return before;
      });
    }
    return (await current)?.(request);
  };
}

/** With a level, every event is a line of JSON. Without, only failures are told, in words. */
function startLog(session: Session, toolyard: Toolyard, level: LogLevel | undefined): void {
  const tell = ({ name, state, error }: ExtensionStatus): void => {
    if (state === 'failed' && error)
      session.output.error(`${name} (${error.code}): ${error.message}`);
  };
  toolyard.status().forEach(tell);
  if (level) jsonLogs(toolyard, { level });
  else toolyard.on('status', tell);
}

async function listen(
  session: Session,
  toolyard: Toolyard,
  options: ServeHttpOptions,
): Promise<void> {
  const { output, signal } = session;
  const onError = (error: unknown) => output.error(toolyard.redact(messageOf(error)));
  const gateway = await readingConfig(serveHttp(toolyard, { ...options, onError }));
  output.note(`Serving MCP at ${gateway.url}`);
  if (output.json) output.print(JSON.stringify({ url: gateway.url }));
  if (!signal.aborted) await once(signal, 'abort');
  await gateway.close();
}
