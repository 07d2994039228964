import { type Caller, identityKey, type Owner } from '@toolyard/core';

/** Whom the host has attached a UI for. What is absent does not narrow it. */
export interface Binding {
  readonly caller: Pick<Caller, 'id' | 'tenant'> | undefined;
  readonly session: string | undefined;
}

/** A caller is its tenant and id together. With neither, it is the host. */
export function sameCaller(
  a: Pick<Owner, 'id' | 'tenant'> | undefined,
  b: Pick<Owner, 'id' | 'tenant'> | undefined,
): boolean {
  return identityKey(a) === identityKey(b);
}

/** Whether an instance has this UI. A shared one has all, and one with no caller is the host's. */
export function belongsTo({ caller, session }: Binding, owner: Owner | undefined): boolean {
  if (!owner) return true;
  if (owner.id === undefined && owner.tenant !== undefined) return caller?.tenant === owner.tenant;
  const inSession = owner.per !== 'session' || session === undefined || session === owner.session;
  return inSession && sameCaller(caller, owner);
}

/** The UIs that may get a request, those attached most narrowly first and otherwise in their order. */
export function ableToServe<Ui extends Binding>(uis: readonly Ui[], request: Binding): Ui[] {
  const rank = ({ caller, session }: Binding): number =>
    (caller ? 0 : 2) + (session === undefined ? 1 : 0);
  return uis
    .filter(({ caller }) => !caller || sameCaller(caller, request.caller))
    .filter(({ session }) => session === undefined || session === request.session)
    .sort((a, b) => rank(a) - rank(b));
}
