import { createHash } from 'node:crypto';
import { type Caller, type Store, ToolyardError } from '@toolyard/core';
import * as z from 'zod';
import { type BrowserSecret, LOGIN_MS } from './browser.js';

/** A provider may forget a client, and tells only the browser. So it is registered anew each day. */
const CLIENT_MS = 24 * 60 * 60_000;

const provenCaller = z.object({
  version: z.literal(1),
  caller: z.object({
    id: z.string(),
    roles: z.array(z.string()).optional(),
    tenant: z.string().optional(),
  }),
});
const registeredClient = z.object({ version: z.literal(1), clientId: z.string() });

/** What replicas have to share for a login. Nothing in it lets its reader in. */
export class LoginStore {
  constructor(private readonly store: Store) {}

  async rememberCaller(proof: BrowserSecret, { id, roles, tenant }: Caller): Promise<void> {
    const caller = { id, ...(roles && { roles }), ...(tenant != null && { tenant }) };
    await this.store.set(keyOfBrowser(proof), { version: 1, caller }, { ttlMs: LOGIN_MS });
  }

  /** Who the user of this browser has lately shown itself to be. */
  async callerOf(proof: BrowserSecret): Promise<Caller | undefined> {
    return read(provenCaller, await this.store.get(keyOfBrowser(proof)))?.caller;
  }

  /** The id of the client of this name. Of two replicas that register at once, the first counts. */
  async clientId(name: string, register: () => Promise<string>): Promise<string> {
    const key = `gateway/logins/clients/${createHash('sha256').update(name).digest('base64url')}`;
    const known = read(registeredClient, await this.store.get(key));
    if (known) return known.clientId;
    const own = { version: 1, clientId: await register() };
    const kept = await this.store.update(key, (first) => first ?? own, { ttlMs: CLIENT_MS });
    return (read(registeredClient, kept) ?? own).clientId;
  }
}

function keyOfBrowser(proof: BrowserSecret): string {
  return `gateway/logins/browsers/${proof.derive('name')}`;
}

function read<Value>(schema: z.ZodType<Value>, stored: unknown): Value | undefined {
  if (stored === undefined) return undefined;
  const { data } = schema.safeParse(stored);
  if (data) return data;
  throw new ToolyardError(
    'PROTOCOL',
    'Another replica wrote about this login in a form that this one cannot read. Run the same version on all.',
  );
}
