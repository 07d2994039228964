import { callerReferencesOf, isFreeText, valuesOf } from '@toolyard/config/values';
import type { ExtensionConfig } from '@toolyard/core';
import type { ExtensionRow } from '../protocol.js';

/** How a user gets into an extension. */
export type Access = Pick<ExtensionRow, 'credentials' | 'hasLogin'>;

export const NO_ACCESS: Access = { credentials: [], hasLogin: false };

/** Only its server knows whether an entry needs a login. One that brings its own token has none. */
export function accessOf(entry: ExtensionConfig): Access {
  const references = valuesOf(entry)
    .filter((it) => !isFreeText(it))
    .flatMap(callerReferencesOf);
  const hasOwnToken =
    entry.grant === 'client_credentials' ||
    Object.keys(entry.headers ?? {}).some((name) => name.toLowerCase() === 'authorization');
  return {
    credentials: [...new Set(references.map(({ name }) => name))],
    hasLogin: ['streamable_http', 'legacy_sse'].includes(entry.type) && !hasOwnToken,
  };
}
