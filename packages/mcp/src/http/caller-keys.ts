import type { CommonConfig, ConnectContext } from '@toolyard/core';
import { isSecretName } from '@toolyard/core/secrets';
import { findReferences } from '@toolyard/core/variables';
import type { HttpConfig } from './config.js';

/** What an entry takes from the caller. The credentials are given by name, for a refusal to tell. */
export interface CallerKeys {
  /** Those that the server gets as a key, in a header or in the address. */
  server: string[];
  /** Those that make up the OAuth client. */
  client: string[];
  /** Whether the client's secret or private key is the caller's, and not the host's. */
  ownsSecret: boolean;
  /** Whether the caller has a say in which machine the server is on. */
  choosesServer: boolean;
}

export function callerKeysOf(
  config: HttpConfig & CommonConfig,
  context: ConnectContext,
): CallerKeys {
  const inVariable = (name = '') =>
    findReferences(config.envs?.[name] ?? '', 'explicit').filter(
      ({ source }) => source === 'caller',
    );
  const namesIn = (text = '') =>
    findReferences(text, 'all').flatMap((found) =>
      found.source === 'caller' ? found : inVariable(found.name),
    );
  // Where the caller has given none, the default that was used is the host's.
  const given = (references: { name: string }[]) =>
    [...new Set(references.map(({ name }) => name))].filter(
      (name) => context.expand(`\${caller:${name}:-}`) !== '',
    );
  const keysUnder = (label: string, text: string) =>
    namesIn(text).filter(({ name }) => isSecretName(label) || isSecretName(name));
  const { uri, socket, headers = {}, client_id, client_secret_key, private_key_key } = config;
  const parameters = Array.from(uri.matchAll(/[?&]([^=&]+)=([^&]*)/g));
  const secret = inVariable(client_secret_key || private_key_key);
  // A default may have slashes of its own.
  const authority = /^(\w+:\/\/)?(\$\{[^}]*\}|[^/?#])*/.exec(uri)?.[0];
  return {
    server: given([
      ...Object.entries(headers).flatMap(([name, text]) => keysUnder(name, text)),
      ...parameters.flatMap(([, name = '', text = '']) => keysUnder(name, text)),
      ...namesIn(/\/\/([^/]*)@/.exec(uri)?.[1]),
      ...keysUnder('', uri),
    ]),
    client: given([...namesIn(client_id), ...secret]),
    ownsSecret: given(secret).length > 0,
    choosesServer: given([...namesIn(authority), ...namesIn(socket ?? '')]).length > 0,
  };
}
