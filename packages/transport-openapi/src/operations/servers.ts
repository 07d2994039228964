import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { Description } from '../description/load-description.js';
import { invalidConfig } from '../errors.js';

const SET_URI = "Set uri to the API's address, with its base path.";

/** The first of these servers that has a usable address. `base` is where the description was found. */
export function serverUrl(servers: unknown, values: ReadonlyMap<string, string>, base: URL): URL {
  const listed = Array.isArray(servers) ? servers.filter(isJsonObject) : [];
  const addresses = listed.map((server) => withVariables(server, values));
  for (const address of addresses.length > 0 ? addresses : ['/']) {
    if (/[{}]/.test(address) || !URL.canParse(address, base)) continue;
    // Some descriptions leave the scheme out, which would make the host a folder beside them.
    if (/^[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$)/i.test(address)) continue;
    const url = new URL(address, base);
    if (!['http:', 'https:'].includes(url.protocol) || url.username || url.password) continue;
    // An empty address would keep the description's own name and query.
    return address === '' ? new URL('/', base) : url;
  }
  const [first] = addresses;
  if (first === undefined) throw invalidConfig(`The description names no server. ${SET_URI}`);
  const unset = /\{([^}]*)\}/.exec(first)?.[1];
  throw invalidConfig(
    unset === undefined
      ? `The description's server "${listed[0]?.url}" is not a whole http:// or https:// URL. ${SET_URI}`
      : `The description's server has no value for {${unset}}. Give it in server_variables, or set uri.`,
  );
}

/**
 * What an entry without `uri` names: the URL in `spec`, or else the server at the top of its file.
 * The first can change at any time, and nobody reads every operation of the second.
 */
export function namedServer(
  { document, spec }: Description,
  values: ReadonlyMap<string, string>,
): URL | undefined {
  if (spec.protocol !== 'file:') return spec;
  try {
    return serverUrl(document.servers, values, spec);
  } catch {
    // Each operation that needs this server reports why there is none.
    return undefined;
  }
}

/** Why an operation is left out whose server the entry does not name. */
export class UnnamedServer extends Error {}

export function whyWithheld({ origin }: URL): string {
  return `the description would send headers or credentials to ${origin}, which the entry does not name. If that is right, set uri to the address there, with its base path.`;
}

function withVariables(
  { url, variables }: JsonObject,
  values: ReadonlyMap<string, string>,
): string {
  return String(url ?? '')
    .trim()
    .replace(/\{([^}]*)\}/g, (written, name: string) => {
      const declared = isJsonObject(variables) ? variables[name] : undefined;
      const { default: fallback, enum: choices } = isJsonObject(declared) ? declared : {};
      const value = values.get(name);
      if (value === undefined) return String(fallback ?? written);
      if (!Array.isArray(choices) || choices.map(String).includes(value)) return value;
      throw invalidConfig(`server_variables.${name} must be one of: ${choices.join(', ')}.`);
    });
}
