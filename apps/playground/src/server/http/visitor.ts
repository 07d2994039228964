import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import * as z from 'zod';
import { ACTOR_LIMITS, type Asker, keyOf } from '../actor.js';

const name = z.string().min(1).max(ACTOR_LIMITS.chars);
const actorSchema = z.object({
  id: name,
  tenant: name.optional(),
  roles: z.array(name).max(ACTOR_LIMITS.roles).default([]),
  session: name.optional(),
});

/** The page at the other end of a socket. It acts as one caller for as long as the socket lasts. */
export interface Visitor {
  asker: Asker;
  /** Names its conversation, which pages share that act as the same caller in the same named session. */
  chatKey: string;
  /** The playground's origin, as the page's address has it. */
  origin: string;
}

/** Reads an admitted socket's address. A caller that cannot be read gives none, and never the host. */
export function visitorOf({ url = '', headers }: IncomingMessage): Visitor | undefined {
  const query = new URLSearchParams(url.split('?')[1]);
  // A page that was reloaded keeps its name, and so the frontend tools of the calls that it began.
  const page = z.uuid().catch(randomUUID()).parse(query.get('page'));
  const origin = `http://${headers.host}`;
  const field = (key: string): string | undefined => query.get(key) ?? undefined;
  if (!['caller', 'tenant', 'role', 'session'].some((key) => query.has(key))) {
    return { asker: { caller: undefined, session: page }, chatKey: keyOf(), origin };
  }
  const { data: actor } = actorSchema.safeParse({
    id: field('caller'),
    tenant: field('tenant'),
    roles: query.getAll('role'),
    session: field('session'),
  });
  if (!actor) return undefined;
  const { session = page, ...caller } = actor;
  return { asker: { caller, session }, chatKey: keyOf(actor), origin };
}
