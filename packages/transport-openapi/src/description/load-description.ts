import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type ConnectContext, isJsonObject, type JsonObject } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { isSameServer, resolveUrl } from '@toolyard/sdk/http';
import { expandHome } from '@toolyard/sdk/node';
import type { OpenApiConfig } from '../config.js';
import { invalidConfig } from '../errors.js';
import type { Network } from '../network.js';
import type { EntryAccess } from '../request/access.js';
import { withOutsideReferences } from './outside-references.js';
import { parseDocument } from './parse-document.js';
import { nameOf, type Reading, readDocument } from './read-document.js';

/** An OpenAPI description, with its references still in it. */
export interface Description {
  document: JsonObject;
  /** Where the entry says it is. */
  spec: URL;
  /** Where it was found, after any redirect. */
  url: URL;
  /** Why some of the documents that it refers to were not read. */
  problems: string[];
  /** Reads it again with the digits of its long numbers, which takes longer. Absent if that cannot be done. */
  exactly?(): JsonObject;
}

export async function loadDescription(
  config: OpenApiConfig,
  { server, headers }: EntryAccess,
  network: Network,
  context: ConnectContext,
): Promise<Description> {
  const spec = locate(config.spec, 'spec', context);
  const reading: Reading = {
    network,
    signal: context.signal,
    headersFor: (url) => ({
      ...(server && isSameServer(server, url) && headers),
      ...(isSameServer(spec.url, url) && spec.headers),
    }),
  };
  const { text, url } = await readDocument(spec.url, reading);
  const { value, isJson } = await parseDocument(text, nameOf(url));
  const document = asOpenApi(value, nameOf(url));
  const { outside_refs: outside } = config;
  if (!outside) {
    const exactly = () => asOpenApi(parseJson(text), nameOf(url));
    return { document, spec: spec.url, url, problems: [], ...(isJson && { exactly }) };
  }
  const places =
    outside === true
      ? [new URL('.', url)]
      : outside.map((place) => locate(place, 'outside_refs', context).url);
  return { spec: spec.url, url, ...(await withOutsideReferences(document, url, places, reading)) };
}

/** A path or URL of the config as a URL. */
function locate(
  written: string,
  field: string,
  context: ConnectContext,
): { url: URL; headers?: Record<string, string> } {
  const place = context.expand(written).trim();
  if (/^file:/i.test(place) && URL.canParse(place)) return { url: new URL(place) };
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(place))
    return resolveUrl(place, context, { field, example: 'https://example.com/openapi.json' });
  if (place === '')
    throw invalidConfig(`${field} is empty once its variables are replaced. Set them.`);
  const path = expandHome(place);
  return { url: pathToFileURL(resolve(context.workingDirectory, path)) };
}

function asOpenApi(value: unknown, name: string): JsonObject {
  if (value === undefined) throw invalidConfig(`${name} is empty. Check spec.`);
  const document = isJsonObject(value) ? value : {};
  const { openapi, swagger, swaggerVersion, asyncapi, info } = document;
  if (typeof openapi === 'string' || typeof openapi === 'number') {
    if (/^3(\.|$)/.test(String(openapi).trim())) return document;
    throw invalidConfig(`${name} is not of OpenAPI 3.0 or 3.1. Check its field "openapi".`);
  }
  if (swagger ?? swaggerVersion) {
    throw invalidConfig(
      `${name} is a Swagger description (OpenAPI 2 or older), and only OpenAPI 3.0 and 3.1 are read. Convert it, for example with swagger2openapi.`,
    );
  }
  const isPostman = isJsonObject(info) && String(info.schema).includes('postman');
  const kind = asyncapi ? 'an AsyncAPI description' : isPostman && 'a Postman collection';
  throw invalidConfig(
    `${name} is ${kind ? `${kind}, and ` : ''}not an OpenAPI description. Give one JSON or YAML document with a field such as "openapi: 3.1.0".`,
  );
}
