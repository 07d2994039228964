import { createHash } from 'node:crypto';
import type { Caller } from '@toolyard/core';
import { identityOf } from '../protocol/messages.js';

/** Makes the addresses of the pages at which callers log in to extensions. */
export class LoginLinks {
  /** Where browsers reach the gateway, with no slash at the end. It is set once HTTP is served. */
  base: () => string | undefined = () => undefined;

  /** It lets nobody in: the page finds out who opened it, and turns away all but this caller. */
  link(extension: string, caller: Caller): string | undefined {
    const base = this.base();
    if (base === undefined) return undefined;
    return `${base}/login?${new URLSearchParams({ extension, for: markOf(caller) })}`;
  }
}

/** Stands for a caller in a link, which must not spell out a name or a mail address. */
export function markOf(caller: Caller): string {
  return createHash('sha256')
    .update(`login ${identityOf(caller)}`)
    .digest('base64url');
}
