import { type Caller, identityKey, type Owner } from '@toolyard/core';

/** The caller that a page acts as. A page with none acts as the host. */
export interface Actor {
  id: string;
  tenant?: string;
  roles: string[];
  /** Default: the tab's own. */
  session?: string;
}

/** The longest id, tenant, role or session, and the most roles. */
export const ACTOR_LIMITS = { chars: 200, roles: 20 };

/** Whom a request is made for, as the manager takes it. */
export interface Asker {
  caller: Caller | undefined;
  session: string;
}

/** An instance's owner, or who made a call. With no `id` and no `tenant`, the host. */
export type Party = Omit<Owner, 'per'> & Partial<Pick<Owner, 'per'>>;

/** Equal for equal parties. Roles make no difference. */
export function keyOf(party?: Party): string {
  return identityKey(party, party?.session);
}

/** Tells the instances of all extensions apart. A shared one has no owner. */
export function instanceKey(extension: string, owner: Party | undefined): string {
  return `${owner ? keyOf(owner) : '[]'}${extension}`;
}

/** The party that made a call. All of a caller's sessions see its calls and its questions. */
export function partyOf(caller: Caller | undefined): Party {
  return { tenant: caller?.tenant, id: caller?.id };
}

/** Whether what belongs to this party is the asker's. */
export function belongsTo(party: Party, { caller, session }: Asker): boolean {
  if (party.tenant !== caller?.tenant) return false;
  if (party.id === undefined && party.tenant !== undefined) return true;
  return party.id === caller?.id && (party.session ?? session) === session;
}

/** A party in words. */
export function nameOf({ tenant, id, session }: Party): string {
  const who = id ?? (tenant === undefined ? 'the host' : undefined);
  const name = [who, tenant && `tenant ${tenant}`].filter(Boolean).join(' of ');
  return session === undefined ? name : `${name}, session ${session}`;
}
