import type { ToolyardError } from '@toolyard/core';
import { discardBody } from '../network/read-body.js';
import { type AuthorizationRequest, beginAuthorization } from './authorization.js';
import type { FlowSetup } from './flow-setup.js';
import { logInAgain } from './login-advice.js';
import type { Login } from './login-records.js';
import type { PendingLogin } from './pending-login.js';
import { cannotLogIn, explain, Refusal } from './refusal.js';
import { SharedClient } from './shared-client.js';

const PAGE_TIMEOUT_MS = 5000;

/**
 * The error for a login on the web that was refused, after noting what the next is to do differently.
 * A user can make up any answer, so nothing is changed for the others on its word alone.
 */
export async function refusedLogin(
  setup: FlowSetup,
  begun: PendingLogin,
  refusal: Refusal,
): Promise<ToolyardError> {
  const reason = explain(refusal, setup, begun);
  const message = await adviceFor(setup, begun, refusal);
  if (!message) return cannotLogIn(reason);
  setup.context.log({ level: 'info', message: reason });
  return logInAgain(message);
}

/** What the user can do, if anything. */
async function adviceFor(setup: FlowSetup, begun: PendingLogin, refusal: Refusal) {
  if (refusal.about === 'user') {
    return 'The login was refused (access_denied). Try again and allow the access, with an account that may have it.';
  }
  if (refusal.about === 'grant')
    return "The provider's code has expired or been used. Log in again.";
  if (refusal.about !== 'scope') return undefined;
  const { saved } = setup;
  const note = (change: Login) =>
    saved.withLock(async () => saved.write({ ...(await saved.read()), ...change }));
  const { wanted_scope, offline_refused } = await saved.read();
  if (begun.addsOffline && (!wanted_scope || /offline/i.test(refusal.description))) {
    const isForAll = await refusesOffline(setup, begun);
    await (isForAll
      ? new SharedClient(setup, begun.provider).doubtOffline(begun.client)
      : note({ offline_refused: true }));
    return 'The provider refused the scope of the login. Log in again, and offline_access is left out.';
  }
  if (wanted_scope) {
    await note({ wanted_scope: undefined });
    return 'The provider refused the further access that the server asked for. The next login asks only for the usual.';
  }
  // It was refused without offline_access too, so that was not the reason.
  if (offline_refused) await note({ offline_refused: undefined });
  return undefined;
}

/** Whether the provider's page refuses this request for its `offline_access`, whoever the user is. */
export async function refusesOffline(
  setup: FlowSetup,
  request: AuthorizationRequest,
): Promise<boolean> {
  const scope = request.scope
    ?.split(' ')
    .filter((word) => word !== 'offline_access')
    .join(' ');
  return (
    (await refusesScope(setup, request)) && !(await refusesScope(setup, { ...request, scope }))
  );
}

async function refusesScope(setup: FlowSetup, request: AuthorizationRequest): Promise<boolean> {
  const { url } = await beginAuthorization(setup, request);
  try {
    const signal = AbortSignal.timeout(PAGE_TIMEOUT_MS);
    const response = await setup.fetch(url, { redirect: 'manual', signal });
    await discardBody(response);
    const answer = new URL(response.headers.get('location') ?? '', url).searchParams;
    const [code, said] = [answer.get('error'), answer.get('error_description')];
    return code !== null && new Refusal('the login', code, said ?? '').about === 'scope';
  } catch {
    // A page that only a browser can reach confirms nothing.
    return false;
  }
}
