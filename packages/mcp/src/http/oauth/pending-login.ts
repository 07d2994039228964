import type { JsonObject } from '@toolyard/core';
import { z } from 'zod';
import type { Endpoint } from '../endpoint.js';
import type { Authorization } from './authorization.js';
import { digest } from './digest.js';
import type { FlowSetup } from './flow-setup.js';
import { logInAgain } from './login-advice.js';
import { clientToKeep } from './login-plan.js';
import { clientSchema } from './login-records.js';

const pendingSchema = z.object({
  version: z.literal(1),
  /** A hash of the fields of the entry that the login was begun for. */
  entry: z.string(),
  provider: z.object({
    id: z.string(),
    issuers: z.array(z.string()),
    sendsIss: z.boolean(),
    authorizationUrl: z.string(),
    tokenUrl: z.string(),
    authMethods: z.array(z.string()),
  }),
  client: clientSchema,
  redirectUrl: z.string(),
  scope: z.string().optional(),
  /** Whether `offline_access` is in the scope only for the sake of a refresh token. */
  addsOffline: z.boolean(),
  resource: z.string().optional(),
  state: z.string(),
  verifier: z.string(),
});

/** A login while its user is at the provider. */
export type PendingLogin = Omit<Authorization, 'url'> & { addsOffline: boolean };

/** What the manager keeps between the two halves of a login. */
export async function packLogin(setup: FlowSetup, login: PendingLogin): Promise<JsonObject> {
  const client = clientToKeep(setup, login.client, login.provider);
  return pendingSchema.parse({ ...login, version: 1, entry: await hashOf(setup.endpoint), client });
}

/** Throws if the entry has changed, since the token would then go to a server that it is not for. */
export async function unpackLogin(setup: FlowSetup, pending: JsonObject): Promise<PendingLogin> {
  const { endpoint, context } = setup;
  const { data } = pendingSchema.safeParse(pending);
  if (!data) throw logInAgain('This login was begun by another release. Begin it again.');
  if (data.entry !== (await hashOf(endpoint))) {
    throw logInAgain(`"${endpoint.name}" has changed since this login began. Begin it again.`);
  }
  for (const secret of [data.verifier, data.client.client_secret]) {
    if (secret) context.conceal(secret);
  }
  const usedUp = {
    registrationUrl: undefined,
    takesUrlAsClientId: false,
    offlineAccess: undefined,
  };
  const { scope, resource, provider } = data;
  return { ...data, scope, resource, provider: { ...provider, ...usedUp } };
}

function hashOf({ type, url, socket, clientId, issuer, resource }: Endpoint): Promise<string> {
  return digest(JSON.stringify([type, url.href, socket, clientId, issuer, resource]));
}
