import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { SignAssertion } from './client-assertion.js';
import type { FlowSetup } from './flow-setup.js';
import type { Client, Tokens } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { type Provider, requireSecure } from './provider.js';
import { ask, outage, textOf, wordsOf } from './provider-client.js';
import { cannotLogIn, type Refusal, refusalIn } from './refusal.js';

/** The last three are Slack's, which come with status 200. */
const PASSING =
  /^(server_error|temporarily_unavailable|service_unavailable|internal_error|ratelimited)$/;

/** One request for tokens, of any grant. */
export interface TokenRequest {
  provider: Provider;
  client: Client;
  /** For a client that has a private key in place of a secret. */
  sign?: SignAssertion;
  form: Record<string, string | undefined>;
  /** The scope that the tokens have if the answer names none. */
  scope: string | undefined;
  /** What a refusal is said to be of, such as "the refresh". */
  step: string;
}

/** One way for a client to say who it is. */
interface Proof {
  method: string;
  headers?: Record<string, string>;
  form?: Record<string, string>;
}

/**
 * Gives the tokens, and the client with the method that was accepted, or throws a `Refusal`.
 * Providers list methods that a given client may not use, so a refused client tries the others.
 */
export async function requestTokens(
  setup: FlowSetup,
  request: TokenRequest,
): Promise<{ tokens: Tokens; client: Client; lifetimeMs: number | undefined }> {
  const { provider, client, sign, step } = request;
  requireSecure(provider);
  const url = new URL(provider.tokenUrl);
  let first: Refusal | undefined;
  const proofs = sign ? assertionsOf(client, provider, sign) : proofsOf(client, provider, setup);
  for (const { method, headers, form } of await proofs) {
    const fields = Object.entries({ ...request.form, ...form });
    const sent = fields.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
    const answer = await ask(setup, url, {
      headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
      body: `${new URLSearchParams(sent)}`,
    });
    const tokens = answer.ok && tokensIn(answer.members ?? {}, request, setup);
    if (tokens) {
      const seconds = Number(answer.members?.expires_in);
      const lifetimeMs = seconds > 0 ? seconds * 1000 : undefined;
      return { tokens, client: { ...client, token_endpoint_auth_method: method }, lifetimeMs };
    }
    // A refusal may quote it, and it is good for some minutes more.
    if (form?.client_assertion) setup.context.conceal(form.client_assertion);
    const refusal = refusalIn(answer, step);
    if (PASSING.test(refusal.code)) throw outage(url, refusal.code);
    if (refusal.about !== 'client') throw refusal;
    first ??= refusal;
  }
  throw first;
}

/** The standard's audience is the issuer. Some providers take only the address of the request. */
function assertionsOf({ client_id }: Client, provider: Provider, sign: SignAssertion) {
  const client_assertion_type = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';
  const proofFor = async (audience: string): Promise<Proof> => ({
    method: 'private_key_jwt',
    form: { client_id, client_assertion_type, client_assertion: await sign(audience) },
  });
  return Promise.all([provider.id, provider.tokenUrl].map(proofFor));
}

/** The ways to try, the likeliest first. */
async function proofsOf(client: Client, provider: Provider, setup: FlowSetup): Promise<Proof[]> {
  const { client_id, client_secret } = client;
  const none = { method: 'none', form: { client_id } };
  if (!client_secret) return [none];
  // RFC 6749 has both parts encoded. Many providers do not decode them, and those that do refuse clearly.
  const pairs = new Set([
    `${client_id}:${client_secret}`,
    `${encodeURIComponent(client_id)}:${encodeURIComponent(client_secret)}`,
  ]);
  setup.context.conceal(encodeURIComponent(client_secret));
  const basic = [...pairs].map((pair) => {
    const credentials = btoa(String.fromCharCode(...new TextEncoder().encode(pair)));
    setup.context.conceal(credentials);
    return { method: 'client_secret_basic', headers: { authorization: `Basic ${credentials}` } };
  });
  const post = { method: 'client_secret_post', form: { client_id, client_secret } };
  const { selectClientAuthMethod } = await loadMcpClient();
  const likeliest =
    client.token_endpoint_auth_method ?? selectClientAuthMethod(client, provider.authMethods);
  if (likeliest === 'none') return [none, ...basic, post];
  return likeliest === post.method ? [post, ...basic] : [...basic, post];
}

function tokensIn(
  answer: JsonObject,
  { provider, scope }: TokenRequest,
  { context }: FlowSetup,
): Tokens | undefined {
  // Slack puts a user's token, or only its scope, in a member of its own.
  const user = isJsonObject(answer.authed_user) ? answer.authed_user : {};
  const source = textOf(answer.access_token) ? answer : user;
  const access_token = textOf(source.access_token)?.trim();
  const refresh_token = textOf(source.refresh_token);
  for (const secret of [access_token, refresh_token]) if (secret) context.conceal(secret);
  if (!access_token) return undefined;
  // Any other type, such as Slack's "user", is a bearer token by another name.
  if (/^(dpop|mac)$/i.test(`${source.token_type}`) || !/^[\x20-\x7e]+$/.test(access_token)) {
    throw cannotLogIn(
      'The OAuth provider gave a token that cannot be sent as a bearer token. Use a client for which it issues those.',
    );
  }
  return {
    access_token,
    token_type: 'Bearer',
    refresh_token,
    scope: grantedScope(source.scope ?? user.scope, scope),
    issuer: provider.id,
  };
}

/** GitHub and Slack put commas between scopes, although a scope may also have one in its name. */
function grantedScope(given: unknown, asked: string | undefined): string | undefined {
  const names = wordsOf(asked) ?? [];
  const words = wordsOf(given)?.flatMap((word) => (names.includes(word) ? word : word.split(',')));
  return wordsOf(words)?.join(' ') ?? asked;
}
