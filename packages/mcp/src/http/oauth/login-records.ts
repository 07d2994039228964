import { type ConnectContext, isJsonObject, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import type { Endpoint } from '../endpoint.js';
import { digest } from './digest.js';
import type { LoginAdvice } from './login-advice.js';
import { type Claim, noOwners, type Owners, ownersSchema } from './login-owners.js';

export const clientSchema = z.looseObject({
  client_id: z.string(),
  client_secret: z.string().optional(),
  issuer: z.string().optional(),
  /** Absent once the registration is not to be used for another login. */
  redirect_uris: z.array(z.string()).optional(),
});

const loginSchema = z.object({
  version: z.literal(1),
  /** The secret of a configured client is not among it. */
  client: clientSchema.optional(),
  tokens: z
    .object({
      access_token: z.string(),
      token_type: z.string(),
      refresh_token: z.string().optional(),
      scope: z.string().optional(),
      issuer: z.string().optional(),
    })
    .optional(),
  /** What the server has said that it needs beyond the first login, for the next to ask for. */
  wanted_scope: z.string().optional(),
  /** The provider has refused this user `offline_access`, so a login on the web leaves it out. */
  offline_refused: z.boolean().optional(),
});

export type Login = Omit<z.infer<typeof loginSchema>, 'version'>;

export type Client = NonNullable<Login['client']>;
export type Tokens = NonNullable<Login['tokens']>;

type Place = Pick<Claim, 'owner' | 'unnamed'>;

/** Where release 1 kept the one login of a URL. */
export const UNNAMED: Place = { owner: '', unnamed: true };

/** What the secret store has for one server URL: its logins, and the list of their owners. */
export class LoginRecords {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly context: ConnectContext,
    private readonly advice: LoginAdvice,
  ) {}

  async has(place: Place): Promise<boolean> {
    return (await this.context.secrets.get(await this.#keyOf(place))) !== undefined;
  }

  async read(place: Place): Promise<Login> {
    const text = await this.context.secrets.get(await this.#keyOf(place));
    if (text === undefined) return {};
    const login = this.#parse(text, loginSchema);
    this.#conceal(login);
    const { clientId } = this.endpoint;
    const isOfAnotherClient = clientId !== undefined && login.client?.client_id !== clientId;
    const { wanted_scope, offline_refused } = login;
    return isOfAnotherClient ? { wanted_scope, offline_refused } : login;
  }

  async write(place: Place, login: Login): Promise<void> {
    this.#conceal(login);
    const value = loginSchema.parse({ ...login, version: 1 });
    await this.context.secrets.set(await this.#keyOf(place), JSON.stringify(value));
  }

  async delete(place: Place): Promise<void> {
    await this.context.secrets.delete(await this.#keyOf(place));
  }

  async readOwners(): Promise<Owners> {
    const text = await this.context.secrets.get(await this.#ownersKey());
    return text === undefined ? noOwners() : this.#parse(text, ownersSchema);
  }

  /** With no login left there is none to keep anyone from, and the list is deleted. */
  async writeOwners(owners: Owners): Promise<void> {
    const key = await this.#ownersKey();
    if (owners.logins.length === 0 && !(await this.has(UNNAMED))) {
      return this.context.secrets.delete(key);
    }
    await this.context.secrets.set(key, JSON.stringify(owners));
  }

  /** The lock is the URL's, which a process of release 1 takes too. */
  async withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.context.secrets.withLock(await this.#keyOf(UNNAMED), work);
  }

  async #ownersKey(): Promise<string> {
    return `${await this.#keyOf(UNNAMED)}-owners`;
  }

  /** A hash, because a URL may hold a secret and a keyring shows its keys. */
  async #keyOf({ owner, unnamed }: Place): Promise<string> {
    const { url, socket } = this.endpoint;
    const server = socket ? `${url.href} ${socket}` : url.href;
    // A list, so that more can be said of whose login it is without meeting these keys.
    return `oauth-${await digest(unnamed ? server : JSON.stringify([server, owner]))}`;
  }

  #parse<Value>(text: string, schema: z.ZodType<Value>): Value {
    const { name } = this.endpoint;
    const unreadable = (why: string) =>
      new ToolyardError(
        'AUTH_REQUIRED',
        `The saved login ${why} To delete it, ${this.advice.logOut(name)}. Then log in again.`,
      );
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      // The parser's own message quotes the text.
      throw unreadable('is damaged.');
    }
    if (isJsonObject(value) && typeof value.version === 'number' && value.version > 1) {
      throw unreadable(`has version ${value.version}, which needs a later Toolyard.`);
    }
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw unreadable('is damaged.');
    return parsed.data;
  }

  #conceal({ tokens, client }: Login): void {
    for (const secret of [tokens?.access_token, tokens?.refresh_token, client?.client_secret]) {
      if (secret) this.context.conceal(secret);
    }
  }
}
