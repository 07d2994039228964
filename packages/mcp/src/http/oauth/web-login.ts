import { type CommonConfig, type JsonObject, ToolyardError, type WebLogin } from '@toolyard/core';
import type { HttpConfig } from '../config.js';
import { fixedRedirect, isRedirect } from '../endpoint.js';
import { openServer } from '../open-server.js';
import type { HttpOptions } from '../options.js';
import { beginAuthorization, finishAuthorization } from './authorization.js';
import type { Challenge } from './challenge.js';
import { configuredClient, type FlowSetup } from './flow-setup.js';
import { askServer } from './knock.js';
import { forHostOnly } from './login-advice.js';
import { clientToKeep, NO_OAUTH, planLogin } from './login-plan.js';
import { packLogin, unpackLogin } from './pending-login.js';
import { cannotLogIn, explain, REGISTRATION, Refusal } from './refusal.js';
import { refusedLogin, refusesOffline } from './refused-login.js';
import { SharedClient } from './shared-client.js';

/** The login whose two halves run in different requests, and perhaps in different processes. */
export function webLogin(options: HttpOptions): WebLogin<HttpConfig & CommonConfig> {
  return {
    async begin(config, context, { redirectUri, state }) {
      const opened = await openServer(config, context, options);
      const { flows } = opened;
      const redirectUrl = redirectFor(redirectUri, flows, options);
      const challenge = await askServer(config, opened).catch(withheld(flows));
      if (!challenge) {
        const message = `The server of "${config.name}" has no login, and can be used without one.`;
        throw new ToolyardError('CONFIG_INVALID', message);
      }
      const { clientMetadataUrl } = options.oauth ?? {};
      const request = { redirectUrl, clientMetadataUrl, state };
      return begin(flows, challenge, request).catch(withheld(flows));
    },
    async finish(config, context, { pending, query }) {
      const { flows } = await openServer(config, context, options);
      await finish(flows, pending, query).catch(withheld(flows));
    },
    async forget(config, context) {
      const { flows } = await openServer(config, context, options);
      return flows.saved.delete();
    },
  };
}

async function begin(
  flows: FlowSetup,
  challenge: Challenge,
  request: { redirectUrl: string; clientMetadataUrl: string | undefined; state: string },
): Promise<{ url: string; pending: JsonObject }> {
  const { redirectUrl, clientMetadataUrl, state } = request;
  const plan = await planLogin(flows, challenge);
  const { provider, resource, configured, needed } = plan;
  let scope = plan.earlier.offline_refused ? needed : plan.scope;
  const shared = new SharedClient(flows, provider);
  await shared.checkSecret(configured);
  try {
    const client = configured ?? (await shared.obtain({ redirectUrl, scope, clientMetadataUrl }));
    const asked = { provider, client, redirectUrl, resource };
    const isInDoubt = scope !== needed && (await shared.isOfflineInDoubt(client));
    if (isInDoubt && (await refusesOffline(flows, { ...asked, scope }))) scope = needed;
    const { url, ...begun } = await beginAuthorization(flows, { ...asked, scope }, state);
    return { url, pending: await packLogin(flows, { ...begun, addsOffline: scope !== needed }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!plan.published && error.step === REGISTRATION) throw cannotLogIn(NO_OAUTH);
    throw cannotLogIn(explain(error, flows, { resource, redirectUrl, scope }));
  }
}

async function finish(
  flows: FlowSetup,
  pending: JsonObject,
  query: URLSearchParams,
): Promise<void> {
  const begun = await unpackLogin(flows, pending);
  const configured = await configuredClient(flows);
  const shared = new SharedClient(flows, begun.provider);
  await shared.checkSecret(configured);
  const authorization = { ...begun, client: { ...begun.client, ...configured } };
  try {
    const { tokens, client } = await finishAuthorization(flows, authorization, `?${query}`);
    await shared.bindSecret(configured);
    const { wanted_scope, offline_refused } = await flows.saved.read();
    const kept = clientToKeep(flows, client, begun.provider);
    await flows.saved.replace({ client: kept, tokens, wanted_scope, offline_refused });
    await shared.confirm(begun.client);
  } catch (error) {
    throw error instanceof Refusal ? await refusedLogin(flows, begun, error) : error;
  }
}

function redirectFor(given: string | undefined, { endpoint }: FlowSetup, { oauth }: HttpOptions) {
  const uri = given ?? fixedRedirect(endpoint) ?? oauth?.redirectUrl;
  if (uri !== undefined && isRedirect(uri)) return uri;
  throw new ToolyardError(
    'CONFIG_INVALID',
    'A login needs the whole URL that the browser comes back to, without a #fragment, such as https://app.example.com/callback. Give it to beginLogin as redirectUri, or set redirect_uri.',
  );
}

function withheld(flows: FlowSetup): (error: unknown) => never {
  return (error) => {
    throw error instanceof ToolyardError ? forHostOnly(error, flows) : error;
  };
}
