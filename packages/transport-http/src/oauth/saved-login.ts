import { type ConnectContext, isJsonObject, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import type { Endpoint } from '../endpoint.js';

const loginSchema = z.object({
  version: z.literal(1),
  /** The secret of a configured client is not among it. */
  client: z
    .looseObject({
      client_id: z.string(),
      client_secret: z.string().optional(),
      issuer: z.string().optional(),
      redirect_uris: z.array(z.string()).optional(),
    })
    .optional(),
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
});

export type Login = Omit<z.infer<typeof loginSchema>, 'version'>;

/** The login for one server URL, in the secret store. */
export class SavedLogin {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly context: ConnectContext,
  ) {}

  async read(): Promise<Login> {
    const text = await this.context.secrets.get(await this.#key());
    if (text === undefined) return {};
    const login = this.#parse(text);
    this.#conceal(login);
    const { clientId } = this.endpoint;
    const isOfAnotherClient = clientId !== undefined && login.client?.client_id !== clientId;
    return isOfAnotherClient ? { wanted_scope: login.wanted_scope } : login;
  }

  async write(login: Login): Promise<void> {
    this.#conceal(login);
    const value = loginSchema.parse({ ...login, version: 1 });
    await this.context.secrets.set(await this.#key(), JSON.stringify(value));
  }

  /** Resolves with whether there was anything to delete. */
  delete(): Promise<boolean> {
    return this.withLock(async () => {
      const key = await this.#key();
      if ((await this.context.secrets.get(key)) === undefined) return false;
      await this.context.secrets.delete(key);
      return true;
    });
  }

  async withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.context.secrets.withLock(await this.#key(), work);
  }

  /** A hash, because a URL may hold a secret and a keyring shows its keys. */
  async #key(): Promise<string> {
    const { url, socket } = this.endpoint;
    const server = new TextEncoder().encode(socket ? `${url.href} ${socket}` : url.href);
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', server));
    return `oauth-${Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  }

  #parse(text: string): Login {
    const { name } = this.endpoint;
    const unreadable = (why: string) =>
      new ToolyardError(
        'AUTH_REQUIRED',
        `The saved login ${why} Run "${loginCommand(name)} --forget" to delete it, and log in again.`,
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
    const parsed = loginSchema.safeParse(value);
    if (!parsed.success) throw unreadable('is damaged.');
    return parsed.data;
  }

  #conceal({ tokens, client }: Login): void {
    for (const secret of [tokens?.access_token, tokens?.refresh_token, client?.client_secret]) {
      if (secret) this.context.conceal(secret);
    }
  }
}

/** The command that logs in to an extension, as a shell would take it. */
export function loginCommand(name: string): string {
  return `toolyard login ${/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
}
