import { type JsonObject, nearNames } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { isSecret } from '@toolyard/core/secrets';
import { readCallHeaders } from '@toolyard/sdk/http';
import { invalidArguments, invalidConfig } from '../errors.js';
import type { Operation, Parameter, Route } from '../operations/operation.js';
import { PLACEHOLDER } from '../operations/parameters.js';
import { whyWithheld } from '../operations/servers.js';
import { type Access, isFixed } from './access.js';
import { type EncodedBody, encodeBody } from './encode-body.js';
import { fillPath } from './fill-path.js';
import {
  expandValue,
  joinPairs,
  jsonAt,
  type Pair,
  pairsOf,
  percentEncode,
  type Slot,
  valueAt,
} from './styles.js';

const PLAIN = { style: 'simple', explode: false, allowReserved: false };

export interface ApiRequest {
  method: string;
  url: URL;
  /** By name in lower case, and without the body's type. */
  headers: Record<string, string>;
  body: EncodedBody | undefined;
  /** The keys in its query, which a redirect within the origin needs again. */
  keys: readonly Pair[];
}

interface Surroundings {
  access: Access;
  routes: readonly Route[];
  callHeaders: Readonly<Record<string, string>>;
}

/** Makes the request for a call, or throws `INVALID_ARGUMENTS`. */
export function buildRequest(
  operation: Operation,
  args: JsonObject,
  { access, routes, callHeaders }: Surroundings,
): ApiRequest {
  const { method, server, accept, schemes } = operation;
  if (!operation.isNamed && Object.entries(callHeaders).some((header) => isSecret(...header)))
    throw invalidConfig(`The call was not sent: ${whyWithheld(server)}`);
  const body = bodyOf(operation, args);
  const { path, query, header, cookie } = placeArguments(operation, args, access);
  const credentials = schemes.flatMap((name) => access.credentials.get(name) ?? []);
  const inPlace = (place: string) => credentials.filter((one) => one.in === place);

  const keys = inPlace('query').map(({ name, value }): Pair => [name, percentEncode(value)]);
  const written = operation.query.replace(PLACEHOLDER, (_, name: string) => path.get(name) ?? '');
  // The setters cannot reach the host, whatever they are given.
  const url = new URL(server);
  url.pathname = server.pathname.replace(/\/+$/, '') + fillPath(operation, path, routes);
  url.search = joined([server.search.slice(1), written, joinPairs([...query, ...keys], '&')], '&');

  const ownCookies = inPlace('cookie').map(({ name, value }) => `${name}=${value}`);
  const cookies = joined([access.headers.cookie, ...ownCookies, joinPairs(cookie, '; ')], '; ');
  const headers = {
    ...(accept && { accept: `${accept}, */*;q=0.8` }),
    ...readCallHeaders(Object.fromEntries(header)),
    ...access.headers,
    ...Object.fromEntries(inPlace('header').map(({ name, value }) => [name, value])),
    ...(cookies && { cookie: cookies }),
    ...callHeaders,
  };
  return { method, url, headers, body, keys };
}

function joined(texts: readonly (string | undefined)[], separator: string): string {
  return texts.filter(Boolean).join(separator);
}

function placeArguments(operation: Operation, args: JsonObject, access: Access) {
  const placed = {
    path: new Map<string, string>(),
    header: new Map<string, string>(),
    query: [] as Pair[],
    cookie: [] as Pair[],
  };
  for (const parameter of operation.parameters) {
    const { name, in: place, argument, required, isJson } = parameter;
    const given: Slot = [args, argument];
    if (valueAt(given) == null) {
      if (required) throw invalidArguments(`"${argument}" is required.`);
      continue;
    }
    const slot: Slot = isJson ? [[jsonAt(given)], 0] : given;
    if (place === 'header') placed.header.set(name, expandValue(name, slot, parameter, String));
    else if (place === 'path') {
      if (expandValue(name, slot, PLAIN, String) === '')
        throw invalidArguments(`"${argument}" is part of the path, and cannot be empty.`);
      placed.path.set(name, expandValue(name, slot, parameter, percentEncode));
    } else {
      const pairs = pairsOf(name, slot, parameter);
      for (const [key] of pairs) checkOwnName(key, parameter, operation, access);
      placed[place] = placed[place].concat(pairs);
    }
  }
  return placed;
}

/** The members of an exploded object become names of their own, which must not be anybody else's. */
function checkOwnName(key: string, own: Parameter, operation: Operation, access: Access): void {
  const [stem = ''] = key.split('[', 1);
  if (key === own.name || own.style === 'deepObject') return;
  const isTaken =
    isFixed(access, operation.server, own.in, stem) ||
    new URLSearchParams(operation.query).has(stem) ||
    operation.parameters.some(
      (other) => other !== own && other.in === own.in && other.name === stem,
    );
  if (isTaken)
    throw invalidArguments(
      `"${own.argument}" cannot have a member "${key}", which is another parameter.`,
    );
}

/** Also refuses an argument that has no place in the request, which would otherwise be lost in silence. */
function bodyOf({ tool, parameters, body }: Operation, args: JsonObject): EncodedBody | undefined {
  const named = Object.keys(Object(tool.inputSchema.properties));
  const given = Object.keys(args).filter((key) => args[key] !== undefined);
  const unknown = body?.isOpen ? undefined : given.find((key) => !named.includes(key));
  if (unknown !== undefined) {
    const [near] = nearNames(unknown, named);
    const fix = near ? `Did you mean "${near}"?` : 'Leave it out.';
    throw invalidArguments(`The tool has no argument "${unknown}". ${fix}`);
  }
  if (!body) return undefined;
  if (body.argument !== undefined) {
    const value = valueAt([args, body.argument]);
    const isGiven = body.kind === 'json' && body.required ? value !== undefined : value != null;
    if (isGiven) return encodeBody(body, [args, body.argument]);
    if (body.required) throw invalidArguments(`"${body.argument}" is required.`);
    return undefined;
  }
  const members = given.filter((key) => !parameters.some(({ argument }) => argument === key));
  if (members.length === 0 && !body.required) return undefined;
  const whole = keepExactNumbers(args, Object.fromEntries(members.map((key) => [key, args[key]])));
  return encodeBody(body, [[whole], 0]);
}
