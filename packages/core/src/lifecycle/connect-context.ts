import type { CheckedEntry } from '../config/entry.js';
import type { Variables } from '../config/variables.js';
import type {
  CallContext,
  ConnectContext,
  JsonObject,
  LaunchContext,
  LaunchSpec,
} from '../contract/index.js';
import { callerKey, ownerKey } from '../owners.js';
import { Call } from '../requests/call.js';
import { maskJsonText } from '../secrets/mask-json-text.js';
import type { Services } from '../services.js';
import { secretStoreView, storeView } from '../stores/store-views.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';

/** The members that depend on the state of the connection. */
type Reports = Pick<
  ConnectContext,
  'signal' | 'toolsChanged' | 'listExpired' | 'closed' | 'defer' | 'log'
> & {
  isUnattended(): boolean;
  untimed: LaunchContext['untimed'];
};

export function connectContext(
  entry: CheckedEntry,
  variables: Variables,
  services: Services,
  { isUnattended, untimed, ...reports }: Reports,
): ConnectContext {
  const { events, workingDirectory, owner, callerSecrets } = services;
  const { container, sandbox } = entry;
  const kind = container ? 'container' : sandbox === undefined ? 'host' : 'sandbox';
  const { signal, log } = reports;
  const extension = entry.config.name;
  const prefix = `transport/${entry.config.type}/`;
  // The host's own instance uses the login that the host would use without `per`.
  const isCallers = (owner?.id ?? owner?.tenant) !== undefined;
  const launchContext = {
    extension,
    owner,
    workingDirectory,
    signal,
    container,
    sandbox,
    log,
    untimed,
  };

  async function guardLaunch(spec: LaunchSpec): Promise<LaunchSpec> {
    const { parts } = services;
    if (kind !== 'host' && !parts.launchers[kind]) {
      const message = `A process is to run in a ${kind}, but the manager has no launcher for that.`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    let allowed = spec;
    try {
      for (const guard of parts.guards)
        allowed = (await guard.launch?.(allowed, launchContext)) ?? allowed;
    } catch (thrown) {
      throw asToolyardError(thrown, 'BLOCKED', `A guard refused to launch "${extension}"`);
    }
    signal.throwIfAborted();
    return allowed;
  }

  const wire: ConnectContext['wire'] = (direction, message, call) => {
    const redactor = (Call.servicesOf(call) ?? services).redactor.of(extension);
    const text = maskJsonText(message, (text) => redactor.text(text));
    events.emit('wire', { extension, direction, text, caller: call?.caller });
  };

  return {
    ...reports,
    extension,
    owner,
    workingDirectory,
    get unattended() {
      return isUnattended();
    },
    env: variables.env,
    expand: (text, how) => variables.expand(text, how),
    secret: (name) => variables.secret(name),
    conceal: (secret) => services.redactor.conceal(secret, extension),
    store: storeView(services.store, owner ? ownerKey(owner) + prefix : prefix),
    secrets: isCallers
      ? secretStoreView(callerSecrets, callerKey(owner) + prefix)
      : secretStoreView(services.secrets, prefix),
    sharedSecrets: owner && secretStoreView(callerSecrets, `callers/all/${prefix}`),
    host: services.host,
    handlers: bindHandlers(extension, services),
    clientCapabilities: services.handlers?.capabilities,
    watchRoots: services.handlers?.watchRoots,
    container,
    sandbox,
    get launcher() {
      return services.parts.launchers[kind];
    },
    get wire() {
      return events.hasListeners('wire') ? wire : undefined;
    },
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

function bindHandlers(
  extension: string,
  { handlers, owner }: Services,
): ConnectContext['handlers'] {
  const names = ['elicitation', 'sampling', 'roots', 'elicitationComplete'] as const;
  const bound = names.flatMap((name) => {
    const handler = handlers?.[name];
    if (!handler) return [];
    const ask = (request: JsonObject, call?: CallContext): Promise<unknown> =>
      Call.whileAsking(call, async (own) =>
        (own?.[name] ?? handler)(request, { extension, call, ...(owner && { owner }) }),
      );
    return [[name, ask] as const];
  });
  return Object.fromEntries(bound);
}
