import type { Config } from '@toolyard/config';
import type { Caller, ExtensionStatus } from '@toolyard/core';
import { isJsonObject } from '@toolyard/core/json';
import { usageError } from './usage-error.js';

/** The options with which a command acts as a caller. */
export interface CallerFlags {
  caller?: string;
  tenant?: string;
  roles?: string[];
}

/** The caller that the flags name. An empty one, as from an unset variable, must not mean the host. */
export function callerOf({ caller: id, tenant, roles }: CallerFlags): Caller | undefined {
  if (id === '' || tenant === '')
    throw usageError(
      `--${id === '' ? 'caller' : 'tenant'} is empty. Give its id, or leave it out.`,
    );
  if (id !== undefined) return { id, ...(tenant && { tenant }), ...(roles && { roles }) };
  if (tenant === undefined && roles === undefined) return undefined;
  throw usageError(`--${tenant ? 'tenant' : 'roles'} needs --caller ID.`);
}

/** A caller or an instance's owner in words, on one line whatever its ids hold. */
export function describeOwner(owner: { id?: string; tenant?: string; session?: string }): string {
  const parts = Object.entries({ session: owner.session, caller: owner.id, tenant: owner.tenant });
  const named = parts.flatMap(([kind, id]) => (id === undefined ? [] : `${kind} ${quoted(id)}`));
  return named.join(' of ') || 'the host';
}

/** What an extension with `per` is waiting for from its caller. That is no fault of the extension's. */
export function awaitedFromCaller({ per, error }: ExtensionStatus): string | undefined {
  if (!per || error?.code !== 'AUTH_REQUIRED') return undefined;
  return error.details?.missing?.join(' and ') ?? (error.details?.login ? 'a login' : undefined);
}

/** A warning, if the gateway knows this id only with another tenant, which makes it another caller. */
export function otherTenant({ sections: { gateway } }: Config, caller: Caller): string | undefined {
  const known = isJsonObject(gateway) ? [gateway.tokens, gateway.local].flat() : [];
  const tenants = known
    .filter(isJsonObject)
    .filter((one) => String(one.caller) === caller.id)
    .map(({ tenant }) => (tenant == null ? undefined : String(tenant)));
  if (tenants.length === 0 || tenants.includes(caller.tenant)) return undefined;
  const [tenant] = tenants;
  const fix = tenant === undefined ? 'Leave out --tenant' : 'Give that --tenant';
  return `The gateway knows ${describeOwner({ id: caller.id, tenant })}, which is not ${describeOwner(caller)}. ${fix} if you meant the gateway's.`;
}

/** JSON leaves line separators, bidirectional marks and other invisible characters as they are. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
