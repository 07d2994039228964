import { createHash } from 'node:crypto';
import type { Caller } from '@toolyard/core';
import { identityOf } from '../protocol/messages.js';

const LONGEST_NAME = 200;

/** What a link asks for. Anybody can write one, so it proves nothing. */
export interface LoginLink {
  extension: string;
  /** The `markOf` the caller for whom it was made. */
  for: string;
}

/** Makes the addresses of the pages at which callers log in to extensions. */
export class LoginLinks {
  /** Where browsers reach the gateway, with no slash at the end. It is set once HTTP is served. */
  base: () => string | undefined = () => undefined;

  /** It lets nobody in: the page finds out who opened it, and turns away all but this caller. */
  link(extension: string, caller: Caller): string | undefined {
    const base = this.base();
    if (base === undefined) return undefined;
    return `${base}/login?${queryOf({ extension, for: markOf(caller) })}`;
  }
}

/** Stands for a caller in a link, which must not spell out a name or a mail address. */
export function markOf(caller: Caller): string {
  return createHash('sha256')
    .update(`login ${identityOf(caller)}`)
    .digest('base64url');
}

export function queryOf(link: LoginLink): string {
  return `${new URLSearchParams({ extension: link.extension, for: link.for })}`;
}

/** The link that a query holds, if it is whole. */
export function linkIn(query: URLSearchParams): LoginLink | undefined {
  const [extension, mark] = [query.get('extension'), query.get('for') ?? ''];
  const isWhole = extension && extension.length <= LONGEST_NAME && /^[\w-]{43}$/.test(mark);
  return isWhole ? { extension, for: mark } : undefined;
}
