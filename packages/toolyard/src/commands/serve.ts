import { once } from 'node:events';
import * as gateway from '@toolyard/gateway';
import { searchMode } from '@toolyard/search';
import { systemSecretStore } from '@toolyard/store-keyring';
import type { Session } from '../cli/session.js';
import { readingConfig, usageError } from '../cli/usage-error.js';
import { readConfig } from '../wiring/config-source.js';

export async function serve(
  session: Session,
  { http, host, search }: { http?: number; host?: string; search?: boolean },
): Promise<void> {
  if (host !== undefined && http === undefined) throw usageError('--host needs --http PORT.');
  session.drainOnSignal();
  const { sections } = await readingConfig(readConfig({ config: session.requireConfig() }));
  const config = await readingConfig((async () => gateway.gatewayFromConfig(sections.gateway))());
  const verify =
    http === undefined
      ? undefined
      : await readingConfig(config.loadVerifier({ secrets: systemSecretStore() }));
  const toolyard = await session.open({ watch: true, handlers: gateway.gatewayHandlers() });
  const tools = search
    ? searchMode(toolyard, { search: await toolyard.createSearch() })
    : undefined;
  if (http === undefined)
    return gateway.serveStdio(toolyard, { ...config.options, tools, signal: session.signal });
  const served = await readingConfig(
    gateway.serveHttp(toolyard, { ...config.options, tools, verify, host, port: http }),
  );
  session.output.note(`Serving MCP at ${served.url}`);
  if (session.output.json) session.output.print(JSON.stringify({ url: served.url }));
  if (!session.signal.aborted) await once(session.signal, 'abort');
  await served.close();
}
