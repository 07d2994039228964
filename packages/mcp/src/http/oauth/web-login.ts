import {
  type CommonConfig,
  type ConnectContext,
  type JsonObject,
  ToolyardError,
  type WebLogin,
} from '@toolyard/core';
import type { HttpConfig } from '../config.js';
import { isRedirect } from '../endpoint.js';
import { type OpenServer, openServer } from '../open-server.js';
import type { HttpOptions } from '../options.js';
import { beginAuthorization, finishAuthorization } from './authorization.js';
import type { Challenge } from './challenge.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import { askServer } from './knock.js';
import { forHostOnly, logInAgain } from './login-advice.js';
import { clientToKeep, NO_OAUTH, planLogin } from './login-plan.js';
import { type PendingLogin, packLogin, unpackLogin } from './pending-login.js';
import { cannotLogIn, explain, REGISTRATION, Refusal } from './refusal.js';
import { SharedClient } from './shared-client.js';

type Config = HttpConfig & CommonConfig;

/** The login whose two halves run in different requests, and perhaps in different processes. */
export function webLogin(options: HttpOptions): WebLogin<Config> {
  return {
    begin: (config, context, { redirectUri, state }) =>
      withFlows(config, context, options, async (opened) => {
        const redirectUrl = redirectFor(redirectUri, opened.flows, options);
        const challenge = await askServer(config, opened);
        if (!challenge) return undefined;
        const { clientMetadataUrl } = options.oauth ?? {};
        return begin(opened.flows, config, challenge, { redirectUrl, clientMetadataUrl, state });
      }).then((begun) => {
        if (begun) return begun;
        const message = `The server of "${config.name}" has no login, and can be used without one.`;
        throw new ToolyardError('CONFIG_INVALID', message);
      }),
    finish: (config, context, { pending, query }) =>
      withFlows(config, context, options, ({ flows }) => finish(flows, config, pending, query)),
    forget: (config, context) =>
      withFlows(config, context, options, ({ flows }) => flows.saved.delete()),
  };
}

async function begin(
  flows: FlowSetup,
  { uri }: Config,
  challenge: Challenge,
  request: { redirectUrl: string; clientMetadataUrl: string | undefined; state: string },
): Promise<{ url: string; pending: JsonObject }> {
  const { redirectUrl, clientMetadataUrl, state } = request;
  const plan = await planLogin(flows, challenge);
  const { provider, resource, configured, needed } = plan;
  const scope = plan.earlier.offline_refused ? needed : plan.scope;
  const shared = new SharedClient(flows, uri, provider);
  await shared.checkSecret(configured);
  try {
    const client = configured ?? (await shared.obtain({ redirectUrl, scope, clientMetadataUrl }));
    const asked = { provider, client, redirectUrl, scope, resource };
    const { url, ...begun } = await beginAuthorization(flows, asked, state);
    return { url, pending: await packLogin(flows, { ...begun, addsOffline: scope !== needed }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!plan.published && error.step === REGISTRATION) throw cannotLogIn(NO_OAUTH);
    throw cannotLogIn(explain(error, flows, { resource, redirectUrl, scope }));
  }
}

async function finish(
  flows: FlowSetup,
  { uri }: Config,
  pending: JsonObject,
  query: URLSearchParams,
): Promise<void> {
  const begun = await unpackLogin(flows, pending);
  const configured = await configuredClient(flows);
  const shared = new SharedClient(flows, uri, begun.provider);
  await shared.checkSecret(configured);
  const authorization = { ...begun, client: { ...begun.client, ...configured } };
  const { tokens, client } = await finishAuthorization(flows, authorization, `?${query}`).catch(
    async (error) => {
      throw error instanceof Refusal ? await refused(flows, begun, error) : error;
    },
  );
  await shared.bindSecret(configured);
  const { wanted_scope, offline_refused } = await flows.saved.read();
  const kept = clientToKeep(flows, client, begun.provider);
  await flows.saved.replace({ client: kept, tokens, wanted_scope, offline_refused });
}

/** A user can make up any answer, so what is learnt from one holds for that user alone. */
async function refused(
  flows: FlowSetup,
  begun: PendingLogin,
  refusal: Refusal,
): Promise<ToolyardError> {
  const { saved, context } = flows;
  const reason = explain(refusal, flows, begun);
  const again = (message: string) => {
    context.log({ level: 'info', message: reason });
    return logInAgain(message);
  };
  if (refusal.about === 'scope' && begun.addsOffline) {
    await saved.withLock(async () =>
      saved.write({ ...(await saved.read()), offline_refused: true }),
    );
    return again(
      'The provider refused the scope of the login. Log in again, and offline_access is left out.',
    );
  }
  if (refusal.about === 'user') {
    return again(
      'The login was refused (access_denied). Try again and allow the access, with an account that may have it.',
    );
  }
  return refusal.about === 'grant'
    ? again("The provider's code has expired or has been used. Log in again.")
    : cannotLogIn(reason);
}

/** The port 0 stands for whichever `login()` listens on, so it is no address to come back to. */
function redirectFor(given: string | undefined, { endpoint }: FlowSetup, { oauth }: HttpOptions) {
  const written = endpoint.redirectUri;
  const entrys = written && new URL(written).port !== '0' ? written : undefined;
  const uri = given ?? entrys ?? oauth?.redirectUrl;
  if (uri !== undefined && isRedirect(uri)) return uri;
  throw new ToolyardError(
    'CONFIG_INVALID',
    'A login needs the whole URL that the browser comes back to, without a #fragment, such as https://app.example.com/callback. Give it to beginLogin as redirectUri, or set redirect_uri.',
  );
}

async function withFlows<Value>(
  config: Config,
  context: ConnectContext,
  options: HttpOptions,
  step: (opened: OpenServer) => Promise<Value>,
): Promise<Value> {
  const opened = await openServer(config, context, options);
  try {
    return await step(opened);
  } catch (error) {
    throw error instanceof ToolyardError ? forHostOnly(error, opened.flows) : error;
  }
}
