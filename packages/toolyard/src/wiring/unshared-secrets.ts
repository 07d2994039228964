import type { Config, Problem } from '@toolyard/config';
import { isJsonObject } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';

/** Warns if replicas share their state but not their callers' secrets, unless the host sees to that. */
export function unsharedSecrets(
  { sections, extensions }: Config,
  options: Pick<ToolyardOptions, 'store' | 'secrets' | 'callerSecrets'> & {
    serving?: boolean;
  } = {},
): Problem[] {
  const { store } = sections;
  // `serve` passes this machine's own secret store.
  const isHosts = options.store ?? options.callerSecrets ?? (!options.serving && options.secrets);
  const first = extensions.find(({ per, enabled }) => per && enabled !== false);
  if (isHosts || !first || !isJsonObject(store) || store.secret_key != null) return [];
  const message = `"${first.name}" has "per", but "store" has no secret_key, so callers' secrets and logins stay on this machine, where other replicas cannot see them. Add "secret_key: \${env:NAME}" to "store", with a key from "openssl rand -base64 32".`;
  return [{ severity: 'warning', message }];
}
