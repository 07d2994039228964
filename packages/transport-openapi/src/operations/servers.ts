import { isJsonObject, type JsonObject } from '@toolyard/core';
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
