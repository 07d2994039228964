import {
  type Caller,
  type CommonConfig,
  type ConnectContext,
  type ExtensionConfig,
  ExtensionManager,
  type ManagerOptions,
  type SecretStore,
  ToolyardError,
} from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { credentialReferences } from '@toolyard/core/variables';
import { defineTransport, lazyImport } from '@toolyard/sdk';
import { type HttpConfig, httpConfigSchema } from '../http/config.js';
import { resolveEndpoint } from '../http/endpoint.js';
import { loginAdvice } from '../http/oauth/login-advice.js';
import { SavedLogin } from '../http/oauth/saved-login.js';
import type { HttpOptions, OAuthOptions } from '../http/options.js';
import { type WayBackOptions, wayBack } from './way-back.js';

const loadLogIn = lazyImport(() => import('../http/oauth/log-in-to-server.js'));

/** Where a login is kept, and how the variables of its config are found. */
export interface LogoutOptions
  extends Pick<ManagerOptions, 'environment' | 'workingDirectory'>,
    Pick<HttpOptions, 'loginCommand'> {
  /** The secret store of the managers that use the login. */
  secrets: SecretStore;
  /**
   * All entries of the config. They tell an entry that was renamed from a second one with the same
   * URL. Default: unknown, and only what was saved for this name is replaced or deleted.
   */
  extensions?: readonly ExtensionConfig[];
}

/** Options of a login in the user's browser. */
export interface LoginOptions
  extends LogoutOptions,
    WayBackOptions,
    Pick<HttpOptions, 'fetch'>,
    Pick<OAuthOptions, 'clientMetadataUrl'> {
  /** Makes it this caller's login, which that manager keeps. Default: the host's, kept in `secrets`. */
  as?: { caller: Caller; manager: Pick<ExtensionManager, 'beginLogin' | 'finishLogin'> };
  /** How long the user has. Default 300,000. */
  timeoutMs?: number;
  /** Aborting rejects with `CANCELLED`. */
  signal?: AbortSignal;
}

/**
 * Has the user log in to an extension's server, and saves the tokens in place of its earlier ones.
 * `loggedIn` is false, and nothing is opened, if the server has no OAuth and needs none.
 */
export async function login(
  config: ExtensionConfig,
  options: LoginOptions,
): Promise<{ loggedIn: boolean }> {
  if (options.as) return { loggedIn: await logInAsCaller(config, options.as, options) };
  const { logInToServer } = await loadLogIn();
  const { clientMetadataUrl } = options;
  const loggedIn = await inContext(config, options, (parsed, context) =>
    logInToServer(parsed, context, options, async (redirectUri) => ({
      ...(await wayBack(redirectUri, options, context)),
      clientMetadataUrl,
    })),
  );
  return { loggedIn };
}

/** The manager makes the login, so only the way back is set up here, from the host's variables. */
function logInAsCaller(
  { type, name, redirect_uri, envs = {}, env_keys }: ExtensionConfig,
  { caller, manager }: NonNullable<LoginOptions['as']>,
  options: LoginOptions,
): Promise<boolean> {
  const hosts = Object.entries(envs).filter(([, text]) => !credentialReferences({ text })[0]);
  const variables = { envs: Object.fromEntries(hosts), env_keys };
  const entry = { type, name, uri: 'http://localhost', redirect_uri, ...variables };
  return inContext(entry, options, async (parsed, context) => {
    const way = await wayBack(resolveEndpoint(parsed, context).redirectUri, options, context);
    const { url } = await manager.beginLogin(name, { caller, redirectUri: way.redirectUrl });
    const answer = await way.authorize(new URL(url), { extension: name, signal: context.signal });
    await manager.finishLogin(answer, { caller });
    return true;
  });
}

/** Deletes the saved login of an extension. `loggedOut` is false if there was none. */
export async function logout(
  config: ExtensionConfig,
  options: LogoutOptions,
): Promise<{ loggedOut: boolean }> {
  const advice = loginAdvice(config.type, options.loginCommand);
  const loggedOut = await inContext(config, options, (parsed, context) =>
    new SavedLogin(resolveEndpoint(parsed, context), context, advice, options.extensions).delete(),
  );
  return { loggedOut };
}

/** Runs `work` as a manager's start of the extension, to have its variables, keys and masking. */
async function inContext(
  config: ExtensionConfig,
  options: LogoutOptions & Pick<LoginOptions, 'timeoutMs' | 'signal'>,
  work: (config: HttpConfig & CommonConfig, context: ConnectContext) => Promise<boolean>,
): Promise<boolean> {
  const { secrets, environment, workingDirectory, signal, timeoutMs = 300_000 } = options;
  const { type } = config;
  if (type !== 'streamable_http' && type !== 'legacy_sse') {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `"${config.name}" is of type ${type}, and only streamable_http and legacy_sse have a login.`,
      { extension: config.name },
    );
  }
  let outcome = false;
  const connect = async (parsed: HttpConfig & CommonConfig, context: ConnectContext) => {
    outcome = await work(parsed, context);
    return {
      listTools: async () => [],
      callTool: () => Promise.reject(new ToolyardError('TOOL_NOT_FOUND', 'A login has no tools.')),
      close: async () => undefined,
    };
  };
  const transports = [
    defineTransport({ type, config: httpConfigSchema, containable: false, connect }),
  ];
  const manager = new ExtensionManager({ transports, secrets, environment, workingDirectory });
  const extension = config.name;
  const late = `The login was not finished within ${timeoutMs / 1000} s. Try again. If the provider showed an error about the client, the redirect or the resource, check client_id, redirect_uri and oauth_resource.`;
  try {
    const startup_timeout = timeoutMs / 1000 + 60;
    const now = { enabled: true, lazy: false, available_tools: [], startup_timeout };
    const start = async () => {
      await manager.addExtension({ ...config, ...now });
      // With `per` nothing starts until it is used. A session with no caller has the host's login.
      if (manager.status()[0]?.per) await manager.restartExtension(extension, { session: 'login' });
    };
    await withTimeout(timeoutMs, start, {
      signal,
      error: () => new ToolyardError('TIMEOUT', late, { extension }),
    });
    return outcome;
  } catch (error) {
    if (!signal?.aborted) throw error;
    throw new ToolyardError('CANCELLED', 'The login was cancelled.', { extension });
  } finally {
    await manager.close();
  }
}
