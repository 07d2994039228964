import { z } from 'zod';

const MAX_NAMES = 100;

/** Whose the logins for one URL are. Every name is an extension's key. */
export const ownersSchema = z.object({
  version: z.literal(1),
  logins: z.array(
    z.object({
      /** Who logged in. */
      owner: z.string(),
      /** Who used it last. After a rename that is not the owner. */
      user: z.string(),
      /** It was saved for the URL alone, and stays under that key. */
      unnamed: z.boolean().optional(),
    }),
  ),
  /** Those that have stood in a config beside an owner, and so are not its new name. */
  neighbours: z.array(z.string()),
  loggedOut: z.array(z.string()),
});

export type Owners = z.infer<typeof ownersSchema>;
export type Claim = Owners['logins'][number];

export function noOwners(): Owners {
  return { version: 1, logins: [], neighbours: [], loggedOut: [] };
}

/** The login that `name` has made, or has used under a new name. `others` are in its config. */
export function heldBy(owners: Owners, name: string, others: string[]): Claim | undefined {
  const own = owners.logins.find(({ owner }) => owner === name);
  if (own || owners.loggedOut.includes(name)) return own;
  return owners.logins.find(({ owner, user }) => user === name && !others.includes(owner));
}

/** The login that `name` may have had under another name, if there is only one such. */
export function leftFor(owners: Owners, name: string, others: string[]): Claim | undefined {
  if ([...owners.neighbours, ...owners.loggedOut].includes(name)) return undefined;
  const isReplaced = ({ owner, user }: Claim) =>
    user !== owner && owners.logins.some((later) => later.owner === user);
  const [only, ...more] = owners.logins.filter((claim) => !isReplaced(claim));
  if (!only || more.length > 0) return undefined;
  return others.includes(only.owner) || others.includes(only.user) ? undefined : only;
}

/** The owners once `claim` has taken the place of its owner's earlier one. */
export function withClaim(owners: Owners, claim: Claim, others: string[]): Owners {
  const known = owners.logins.some(({ owner }) => owner === claim.owner);
  return {
    version: 1,
    logins: known
      ? owners.logins.map((old) => (old.owner === claim.owner ? claim : old))
      : [...owners.logins, claim],
    neighbours: latest([...owners.neighbours, ...others]),
    loggedOut: owners.loggedOut.filter((name) => name !== claim.user),
  };
}

/** The owners once `name` has logged out, and `deleted` with it. */
export function withLogout(owners: Owners, name: string, deleted: Claim | undefined): Owners {
  return {
    ...owners,
    logins: owners.logins.filter(({ owner }) => owner !== deleted?.owner),
    loggedOut: latest([...owners.loggedOut, name]),
  };
}

function latest(names: string[]): string[] {
  return [...new Set(names)].slice(-MAX_NAMES);
}
