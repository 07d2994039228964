import { isJsonObject, type JsonObject, type Tool, type ToolAnnotations } from '@toolyard/core';
import { isSameServer } from '@toolyard/sdk/http';
import type { References } from '../description/references.js';
import { invalidConfig } from '../errors.js';
import { isConcreteType, isJsonType } from '../media-types.js';
import { type Access, isFixed, schemesFor } from '../request/access.js';
import { hasDotSegment } from '../request/fill-path.js';
import type { Schemas } from '../schemas/schemas.js';
import { readBody } from './body.js';
import type { Found } from './find-operations.js';
import type { Operation } from './operation.js';
import type { ParameterReader } from './parameters.js';
import { UnnamedServer, whyWithheld } from './servers.js';
import { ToolInput } from './tool-input.js';

const SAFE = { readOnlyHint: true, destructiveHint: false, idempotentHint: true };
const REPLACING = { readOnlyHint: false, destructiveHint: true, idempotentHint: true };
/** Whether a POST destroys anything is not known, and MCP's default is that it may. */
const HINTS: Readonly<Record<string, ToolAnnotations>> = {
  GET: SAFE,
  HEAD: SAFE,
  OPTIONS: SAFE,
  QUERY: SAFE,
  PUT: REPLACING,
  DELETE: REPLACING,
  PATCH: { readOnlyHint: false, destructiveHint: true, idempotentHint: false },
  POST: { readOnlyHint: false, idempotentHint: false },
};

/** What all operations of a description are read with. */
export interface Reader {
  document: JsonObject;
  references: References;
  schemas: Schemas;
  parameters: ParameterReader;
  access: Access;
  /** The address whose origin may be sent the entry's headers and credentials. */
  named: URL | undefined;
}

/** Makes the tool of an operation, or throws an error that says why there can be none. */
export function readOperation(found: Found, server: URL, reader: Reader): Operation {
  const { document, references, schemas, access, named } = reader;
  const { name, method, path, query, source } = found;
  const annotations = HINTS[method];
  if (!annotations) throw invalidConfig(`${method} would send the credentials back as its result.`);
  // A URL drops tabs and line breaks, also from between two dots.
  if (hasDotSegment(path.replace(/[\t\n\r]/g, '')))
    throw invalidConfig('its path has "." or "..", which could lead out of the base path.');
  const schemes = schemesFor(access, source.security ?? document.security);
  const isNamed = named !== undefined && (named === server || isSameServer(named, server));
  if (!isNamed && (schemes.length > 0 || Object.keys(access.headers).length > 0))
    throw new UnnamedServer(whyWithheld(server));
  const input = new ToolInput(schemas);
  const parameters = reader.parameters.read(found, input, (place, key) =>
    isFixed(access, server, place, key),
  );
  const described = source.requestBody ? references.get(source.requestBody, 'its body') : undefined;
  const takesBody = method !== 'GET' && method !== 'HEAD';
  if (!takesBody && described?.required === true)
    throw invalidConfig(`it requires a body, which cannot be sent with ${method}.`);
  const body = takesBody && described ? readBody(described, input) : undefined;
  const tool: Tool = {
    name,
    description: describe(found),
    inputSchema: input.toSchema(),
    annotations,
  };
  if (typeof source.summary === 'string' && source.summary) tool.title = source.summary.trim();
  const accept = acceptedType(source.responses, references);
  return { name, method, path, query, tool, server, isNamed, parameters, body, accept, schemes };
}

function describe({ method, path, source, pathItem }: Found): string {
  const { summary, description } = (source.summary ?? source.description) ? source : pathItem;
  const [short, long] = [summary, description].map((text) =>
    typeof text === 'string' ? text.trim() : '',
  );
  const text = short && long && short !== long ? `${short}\n\n${long}` : short || long;
  return `${source.deprecated === true ? 'Deprecated. ' : ''}${text || `${method} ${path}`}`;
}

/** JSON if a success can be that, or else the first type that it can be. */
function acceptedType(responses: unknown, references: References): string | undefined {
  if (!isJsonObject(responses)) return undefined;
  for (const status in responses) {
    if (!status.startsWith('2') && status !== 'default') continue;
    const content = references.find(responses[status])?.content;
    const types = isJsonObject(content) ? Object.keys(content).filter(isConcreteType) : [];
    if (types.length > 0) return types.find(isJsonType) ?? types[0];
  }
  return undefined;
}
