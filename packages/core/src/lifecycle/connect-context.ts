import { Call } from '../calls/call.js';
import type { Plan } from '../config/entry.js';
import type { Variables } from '../config/variables.js';
import type { CallContext } from '../contract/call.js';
import type { LaunchContext, LaunchSpec } from '../contract/launcher.js';
import type { JsonObject } from '../contract/tool.js';
import type { ConnectContext } from '../contract/transport.js';
import type { Services } from '../services.js';
import { secretStoreView, storeView } from '../stores/store-views.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';

/** The members that depend on the state of the connection. */
type Reports = Pick<ConnectContext, 'signal' | 'toolsChanged' | 'closed' | 'defer' | 'log'>;

export function connectContext(
  plan: Plan,
  variables: Variables,
  services: Services,
  reports: Reports,
): ConnectContext {
  const { events, options, workingDirectory } = services;
  const { container } = plan;
  const { signal, log } = reports;
  const extension = plan.config.name;
  const prefix = `transport/${plan.config.type}/`;
  const launchContext: LaunchContext = { extension, workingDirectory, signal, container, log };

  async function guardLaunch(spec: LaunchSpec): Promise<LaunchSpec> {
    if (container && !options.launchers?.container) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        'A process is to run in a container, but the manager has no launcher for that.',
      );
    }
    let allowed = spec;
    try {
      for (const guard of services.guards)
        allowed = (await guard.launch?.(allowed, launchContext)) ?? allowed;
    } catch (thrown) {
      throw asToolyardError(thrown, 'BLOCKED', `A guard refused to launch "${extension}"`);
    }
    signal.throwIfAborted();
    return allowed;
  }

  return {
    ...reports,
    extension,
    workingDirectory,
    env: variables.env,
    expand: (text, how) => variables.expand(text, how),
    secret: (name) => variables.secret(name),
    conceal: (secret) => services.redactor.conceal(secret),
    store: storeView(services.store, prefix),
    secrets: secretStoreView(services.secrets, prefix),
    host: services.host,
    handlers: bindHandlers(extension, services),
    container,
    launcher: container ? options.launchers?.container : options.launchers?.host,
    guardLaunch,
    resourcesChanged(uri) {
      if (!signal.aborted)
        events.emit('resources', { extension, ...(uri !== undefined && { uri }) });
    },
    promptsChanged() {
      if (!signal.aborted) events.emit('prompts', { extension });
    },
    metric: (metric) => events.metric(metric, extension),
    warn: (message) => events.warn(message, extension),
  };
}

function bindHandlers(extension: string, { options }: Services): ConnectContext['handlers'] {
  const bound = (['elicitation', 'sampling', 'roots'] as const).flatMap((name) => {
    const handler = options.handlers?.[name];
    if (!handler) return [];
    const ask = (request: JsonObject, call?: CallContext): Promise<JsonObject> =>
      Call.whileAsking(call, async (own) => (own?.[name] ?? handler)(request, { extension, call }));
    return [[name, ask] as const];
  });
  return Object.fromEntries(bound);
}
