import type { HttpResponse } from '@toolyard/sdk/http';

/** What a server's `WWW-Authenticate` header says. */
export interface Challenge {
  /** The address of the server's metadata, which may be relative. */
  resourceMetadata?: string;
  scope?: string;
  error?: string;
}

const PARAMETER = /(?<![\w-])([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g;

/** Reads the parameters of every scheme, since `Bearer` need not come first. */
export function challengeOf({ headers }: HttpResponse): Challenge {
  // Amazon's API Gateway renames the header.
  const header = headers.get('www-authenticate') ?? headers.get('x-amzn-remapped-www-authenticate');
  const found = new Map<string, string>();
  for (const [, name = '', quoted, bare] of (header ?? '').matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value && !found.has(name.toLowerCase())) found.set(name.toLowerCase(), value);
  }
  return {
    resourceMetadata: found.get('resource_metadata'),
    scope: found.get('scope'),
    error: found.get('error'),
  };
}
