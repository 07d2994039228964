import {
  type CommonConfig,
  type ConnectContext,
  type Extension,
  ToolyardError,
} from '@toolyard/core';
import { readCallHeaders } from '@toolyard/sdk/http';
import type { OpenApiConfig } from './config.js';
import { loadDescription } from './description/load-description.js';
import { type Network, openNetwork } from './network.js';
import { listOperations, type OperationList } from './operations/list-operations.js';
import { type Access, readAccess, readCredentials, secretsOf } from './request/access.js';
import { buildRequest } from './request/build-request.js';
import { send } from './request/send.js';
import { toResult } from './to-result.js';

const MAX_WARNINGS = 20;

interface Limits {
  maxResponseBytes: number;
  maxRequests: number;
}

/** Reads the description. Nothing is sent to the API until a tool is called. */
export async function connect(
  config: OpenApiConfig & CommonConfig,
  context: ConnectContext,
  limits: Limits,
): Promise<Extension> {
  const entry = readAccess(config, context);
  const network = openNetwork(context);
  const description = await loadDescription(config, entry, network, context);
  const access = {
    ...entry,
    credentials: readCredentials(config, description.document, entry, context),
  };
  const list = listOperations(description, config, access, context);
  const { problems } = list;
  for (const problem of problems.slice(0, MAX_WARNINGS)) context.warn(problem);
  if (problems.length > MAX_WARNINGS)
    context.warn(`The description has ${problems.length - MAX_WARNINGS} more problems.`);
  return apiExtension(list, access, network, limits);
}

/** A function of its own, so that nothing here keeps the description in memory. */
function apiExtension(
  { operations, routes, version }: OperationList,
  access: Access,
  network: Network,
  { maxResponseBytes, maxRequests }: Limits,
): Extension {
  let open = 0;
  return {
    info: { version },
    listTools: async () => Array.from(operations.values(), ({ tool }) => tool),
    async callTool(name, args, call) {
      const operation = operations.get(name);
      if (!operation)
        throw new ToolyardError('TOOL_NOT_FOUND', `The API has no operation "${name}".`);
      const callHeaders = readCallHeaders(call.headers) ?? {};
      const request = buildRequest(operation, args, { access, routes, callHeaders });
      if (open >= maxRequests) {
        const message = `${maxRequests} requests to the API are open already. Try again, or raise maxRequests.`;
        throw new ToolyardError('UNAVAILABLE', message);
      }
      open++;
      try {
        const answer = await send(request, await network(), call.signal, maxResponseBytes);
        return toResult(answer, operation.method, secretsOf(access, callHeaders));
      } finally {
        open--;
      }
    },
    // The network's connections end with the context.
    async close() {},
  };
}
