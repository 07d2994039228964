import { messageOf, type SecretStore, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import { digest } from './digest.js';
import { isOfIssuer } from './discovery.js';
import type { FlowSetup } from './flow-setup.js';
import { secretWithheld } from './login-plan.js';
import { type Client, clientSchema } from './login-records.js';
import { loadMcpClient } from './mcp-client.js';
import { isSameIssuer, type Provider } from './provider.js';
import { cannotLogIn, quote, Refusal } from './refusal.js';
import { type Need, newClient, serves } from './registration.js';
import { requestTokens } from './token-request.js';

/** A check shows as a failed login at the provider, which may count those against the host. */
const CHECK_INTERVAL_MS = 5 * 60 * 1000;

const recordSchema = z.object({
  version: z.literal(1),
  /** Whole if it was registered here. A note about a client has only its id, and perhaps its provider. */
  client: clientSchema,
  /** The provider calls even a new client unknown when it is given a wrong code. */
  uncheckable: z.boolean().optional(),
  /** When it was registered, last served a login to its end, or was last checked. */
  checkedAt: z.number().optional(),
  /** A login has been begun since the last one was finished. */
  unfinished: z.boolean().optional(),
});

type ClientRecord = Omit<z.infer<typeof recordSchema>, 'version'>;

/**
 * The OAuth client through which all users log in to one server. Nothing that a user's browser
 * brings back changes it. Each login keeps a copy, so that replacing it breaks nobody's refresh.
 */
export class SharedClient {
  readonly #secrets: SecretStore;

  constructor(
    private readonly setup: FlowSetup,
    private readonly provider: Provider,
  ) {
    this.#secrets = setup.context.sharedSecrets ?? setup.context.secrets;
  }

  /** The client for a config that names none. It is registered once, however many ask at a time. */
  async obtain(need: Need): Promise<Client> {
    const { setup, provider } = this;
    if (need.clientMetadataUrl && provider.takesUrlAsClientId) {
      return newClient(setup, provider, need);
    }
    const key = await this.#registrationKey(need.redirectUrl);
    const seen = await this.#read(key);
    if (seen?.unfinished && !isDue(seen) && serves(seen.client, provider, need)) return seen.client;
    return this.#secrets.withLock(key, async () => {
      const now = await this.#read(key);
      const fits = now !== undefined && serves(now.client, provider, need);
      if (fits && !(isDue(now) && (await this.#isGone(now.client, need)))) {
        const checkedAt = isDue(now) ? Date.now() : now.checkedAt;
        await this.#write(key, { ...now, checkedAt, unfinished: true });
        return now.client;
      }
      const { computeScopeUnion } = await loadMcpClient();
      // The scope only grows, or two users with different needs would replace each other's client.
      const scope = computeScopeUnion(now?.client.scope?.toString(), need.scope);
      const made = await newClient(setup, provider, { ...need, scope });
      // What a provider has left out it would leave out again, so that is no reason to register anew.
      const client = {
        ...made,
        issuer: provider.id,
        redirect_uris: [need.redirectUrl],
        scope: made.scope === undefined ? undefined : computeScopeUnion(`${made.scope}`, scope),
      };
      const uncheckable = fits && (await this.#isGone(client, need));
      await this.#write(key, { client, uncheckable, checkedAt: Date.now(), unfinished: true });
      return client;
    });
  }

  /** Notes that a login has been finished, which shows that the provider knows the client. */
  async confirm(client: Client): Promise<void> {
    await this.#ifCurrent(client, (key, record) =>
      this.#write(key, { ...record, checkedAt: Date.now(), unfinished: false }),
    ).catch((error) => {
      const message = `The login is saved, but no note of it with its client: ${messageOf(error)}`;
      this.setup.context.log({ level: 'warning', message });
    });
  }

  /** Has the next login register another client, since the provider no longer knows this one. */
  drop(client: Client): Promise<void> {
    return this.#ifCurrent(client, (key) => this.#secrets.delete(key));
  }

  /** Notes that the provider has refused this client `offline_access`, which it may allow later. */
  async doubtOffline({ client_id }: Client): Promise<void> {
    await this.#write(await this.#offlineKey(client_id), { client: { client_id } });
  }

  async isOfflineInDoubt({ client_id }: Client): Promise<boolean> {
    return (await this.#read(await this.#offlineKey(client_id))) !== undefined;
  }

  /** Throws if the host's secret belongs to another provider, by anyone's first login. */
  async checkSecret(configured: Client | undefined): Promise<void> {
    const { setup, provider } = this;
    if (!this.#hasHostsSecret(configured)) return;
    if (setup.endpoint.callerKeys.choosesServer) {
      if (await isOfIssuer(setup, provider)) return;
      throw cannotLogIn(
        `A caller chooses the server, so the client's secret goes only to the OAuth provider of oauth_issuer, and was not sent to ${quote(provider.id)}. Set oauth_issuer to the client's provider, or give each caller a client of its own.`,
      );
    }
    const boundTo = (await this.#read(await this.#key('secret', configured.client_id)))?.client
      .issuer;
    if (!boundTo || [boundTo, setup.endpoint.issuer].some((id) => isSameIssuer(provider.id, id))) {
      return;
    }
    throw secretWithheld(boundTo, provider, 'set oauth_issuer to that address');
  }

  /** Notes that the provider has accepted a configured client's secret. */
  async bindSecret(configured: Client | undefined): Promise<void> {
    if (!this.#hasHostsSecret(configured)) return;
    const { client_id } = configured;
    const client = { client_id, issuer: this.provider.id };
    await this.#write(await this.#key('secret', client_id), { client });
  }

  /** Whether the instances of all callers use one secret. */
  #hasHostsSecret(configured: Client | undefined): configured is Client {
    const { context, endpoint } = this.setup;
    return Boolean(
      configured?.client_secret && context.sharedSecrets && !endpoint.callerKeys.ownsSecret,
    );
  }

  /** Changes the record under its lock, unless another client has taken this one's place. */
  async #ifCurrent(
    { client_id, redirect_uris: [redirectUrl] = [] }: Client,
    change: (key: string, record: ClientRecord) => Promise<void>,
  ): Promise<void> {
    if (redirectUrl === undefined) return;
    const key = await this.#registrationKey(redirectUrl);
    await this.#secrets.withLock(key, async () => {
      const record = await this.#read(key);
      if (record?.client.client_id === client_id) await change(key, record);
    });
  }

  /**
   * A provider tells of a deleted client on a page that never leads back here. Its token endpoint
   * can be asked, though: it looks at the client before it finds that the code is wrong.
   */
  async #isGone(client: Client, { redirectUrl }: Need): Promise<boolean> {
    const { setup, provider } = this;
    const code = crypto.randomUUID();
    const form = {
      grant_type: 'authorization_code',
      code,
      code_verifier: code + code,
      redirect_uri: redirectUrl,
    };
    try {
      await requestTokens(setup, { provider, client, form, scope: undefined, step: 'a check' });
      return false;
    } catch (error) {
      // An outage says nothing about the client.
      return error instanceof Refusal && error.about === 'client';
    }
  }

  #registrationKey(redirectUrl: string): Promise<string> {
    return this.#key('registration', this.setup.endpoint.socket, this.provider.id, redirectUrl);
  }

  #offlineKey(clientId: string): Promise<string> {
    return this.#key('offline', this.provider.id, clientId);
  }

  async #key(...parts: (string | undefined)[]): Promise<string> {
    const { writtenUri, endpoint } = this.setup;
    // What one caller's server asks for must not change the client of those who use another.
    const chosen = endpoint.callerKeys.choosesServer ? [endpoint.url.origin] : [];
    return `oauth-client-${await digest(JSON.stringify([writtenUri, ...chosen, ...parts]))}`;
  }

  async #read(key: string): Promise<ClientRecord | undefined> {
    const text = await this.#secrets.get(key);
    if (text === undefined) return undefined;
    let record: ClientRecord;
    try {
      record = recordSchema.parse(JSON.parse(text));
    } catch {
      // The parser's own message quotes the text.
      const message = `The saved OAuth client is damaged, or from a later release. Delete the secret whose key ends in ${key}.`;
      throw new ToolyardError('AUTH_REQUIRED', message);
    }
    if (record.client.client_secret) this.setup.context.conceal(record.client.client_secret);
    return record;
  }

  #write(key: string, record: ClientRecord): Promise<void> {
    return this.#secrets.set(key, JSON.stringify({ version: 1, ...record }));
  }
}

/** Only a login that never came back is a sign that the provider may have deleted the client. */
function isDue({ unfinished, uncheckable, checkedAt = 0 }: ClientRecord): boolean {
  return unfinished === true && !uncheckable && Date.now() - checkedAt >= CHECK_INTERVAL_MS;
}
