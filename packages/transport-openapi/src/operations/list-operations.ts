import {
  type CommonConfig,
  type ConnectContext,
  isJsonObject,
  messageOf,
  nearNames,
} from '@toolyard/core';
import type { OpenApiConfig } from '../config.js';
import type { Description } from '../description/load-description.js';
import { References } from '../description/references.js';
import { invalidConfig } from '../errors.js';
import type { Access } from '../request/access.js';
import { Schemas } from '../schemas/schemas.js';
import { type Found, findOperations } from './find-operations.js';
import type { Operation, Route } from './operation.js';
import { ParameterReader } from './parameters.js';
import { readOperation } from './read-operation.js';
import { namedServer, serverUrl, UnnamedServer } from './servers.js';

export interface OperationList {
  /** Those that are offered, by name. */
  operations: ReadonlyMap<string, Operation>;
  /** All that are described. */
  routes: readonly Route[];
  version: string | undefined;
  /** What was left out or changed, as sentences for the user. */
  problems: string[];
}

/** Makes a tool of each operation that the entry wants. One that cannot be read costs only itself. */
export function listOperations(
  description: Description,
  config: OpenApiConfig & CommonConfig,
  access: Access,
  context: ConnectContext,
): OperationList {
  const { document, url, exactly } = description;
  const problems = new Set(description.problems);
  const report = (problem: string) => void problems.add(problem);
  const references = new References(document);
  const schemas = new Schemas(references, report);
  const found = findOperations(document, references, report);
  const values = new Map(
    Object.entries(config.server_variables ?? {}).map(([key, text]) => [key, context.expand(text)]),
  );
  const servers = new Map<unknown, URL>();
  const operations = new Map<string, Operation>();
  let serverFault: unknown;
  let unnamed: UnnamedServer | undefined;

  function serverOf({ source, pathItem }: Found): URL {
    const listed = [source.servers, pathItem.servers].find(isFilledList) ?? document.servers;
    try {
      const server = servers.get(listed) ?? serverUrl(listed, values, url);
      servers.set(listed, server);
      return server;
    } catch (error) {
      serverFault ??= error;
      throw error;
    }
  }

  const parameters = new ParameterReader(references, schemas);
  const named = access.server ?? namedServer(description, values);
  const reader = { document, references, schemas, parameters, access, named };
  for (const operation of withTags(found, config, report)) {
    const { name, method, path } = operation;
    try {
      operations.set(name, readOperation(operation, access.server ?? serverOf(operation), reader));
    } catch (error) {
      if (error instanceof UnnamedServer) unnamed ??= error;
      if (isWanted(name, config))
        report(`${name} (${method} ${path}) is left out: ${messageOf(error)}`);
    }
  }
  if (serverFault && servers.size === 0) throw serverFault;
  if (unnamed && operations.size === 0)
    throw invalidConfig(`No operation can be called: ${unnamed.message}`);
  if (found.length === 0) {
    const [reason = 'Describe them under "paths".'] = problems;
    throw invalidConfig(`The description has no operations that can be called. ${reason}`);
  }
  if (schemas.hasLongNumber && exactly) {
    const exact = { ...description, document: exactly(), exactly: undefined };
    return listOperations(exact, config, access, context);
  }
  const written = JSON.stringify([...servers.keys()]);
  for (const key of access.server ? [] : values.keys()) {
    if (!written.includes(`{${key}}`))
      throw invalidConfig(
        `No server of the description has the variable {${key}}. Check server_variables.`,
      );
  }
  const version = isJsonObject(document.info) ? document.info.version : undefined;
  return {
    operations,
    routes: found.map(({ name, method, path }) => ({ name, method, path })),
    version: version == null ? undefined : String(version),
    problems: [...problems],
  };
}

function isFilledList(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0;
}

/** The manager applies these filters. Here they only spare the user warnings. */
function isWanted(name: string, { available_tools, excluded_tools }: CommonConfig): boolean {
  return (
    (!available_tools?.length || available_tools.includes(name)) && !excluded_tools?.includes(name)
  );
}

function withTags(
  found: readonly Found[],
  { tags = [], excluded_tags = [] }: OpenApiConfig,
  report: (problem: string) => void,
): readonly Found[] {
  if (tags.length === 0 && excluded_tags.length === 0) return found;
  const tagsOf = ({ source }: Found) => [source.tags ?? []].flat().map(String);
  const known = new Set(found.flatMap(tagsOf));
  const unknown = (field: string, tag: string) => {
    const [near] = nearNames(tag, known);
    return `${field} names "${tag}", but no operation has that tag. ${near ? `Did you mean "${near}"?` : 'Check its spelling.'}`;
  };
  // A slip here would offer the very operations that were to be kept back.
  const missed = excluded_tags.find((tag) => !known.has(tag));
  if (missed !== undefined) throw invalidConfig(unknown('excluded_tags', missed));
  for (const tag of tags) if (!known.has(tag)) report(unknown('tags', tag));
  return found.filter((operation) => {
    const has = (tag: string) => tagsOf(operation).includes(tag);
    return (tags.length === 0 || tags.some(has)) && !excluded_tags.some(has);
  });
}
