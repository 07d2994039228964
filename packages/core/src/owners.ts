import type { Caller, ListOptions, Owner } from './contract/index.js';
import { ToolyardError } from './toolyard-error.js';

/** The owner of the instance that serves a request. A caller with no tenant shares with nobody. */
export function ownerFor(per: Owner['per'], { caller, session }: ListOptions): Owner {
  const tenant = caller?.tenant ?? undefined;
  if (per === 'tenant' && tenant) return { per, tenant };
  return {
    per,
    ...(tenant !== undefined && { tenant }),
    ...(caller && { id: idOf(caller) }),
    ...(per === 'session' && session != null && { session }),
  };
}

/**
 * A key that is equal for the same caller or owner, which is its `tenant` and `id` together, and for
 * the same `session` if one is given. Roles make no difference. Its form never changes, so it may be stored.
 */
export function identityKey(who?: Pick<Owner, 'tenant' | 'id'>, session?: string): string {
  return JSON.stringify([who?.tenant, who?.id, session]);
}

/** Equal for equal owners, and never the beginning of another's. Stored keys begin with it. */
export function ownerKey(owner: Omit<Owner, 'per'>): string {
  return `callers/${identityKey(owner, owner.session)}/`;
}

/** The key that all sessions of an owner have in common. */
export function callerKey({ tenant, id }: Omit<Owner, 'per'> = {}): string {
  return ownerKey({ tenant, id });
}

/** Whether an instance is the one that serves these requests. */
export function isOwner(asker: ListOptions, owner: Owner): boolean {
  return ownerKey(ownerFor(owner.per, asker)) === ownerKey(owner);
}

/** The key under which a secret store has a caller's value of `${caller:NAME}`. */
export function credentialKey(name: string, caller: Caller): string {
  return `${callerKey(ownerFor('caller', { caller }))}credentials/${name}`;
}

/** A copy, since the host may change its object for the next request while this one waits. */
export function copyCaller(caller: Caller): Caller {
  // An instance of a class may have them as getters.
  const { id, tenant, roles } = caller;
  return { ...caller, id, ...(tenant !== undefined && { tenant }), ...(roles && { roles }) };
}

/** Callers without an id would all be one, and the host too. */
function idOf({ id }: Caller): string {
  if (typeof id === 'string' && id !== '') return id;
  throw new ToolyardError(
    'INVALID_ARGUMENTS',
    'A caller needs an "id" that is text and not empty.',
  );
}
