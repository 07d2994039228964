import { randomUUID } from 'node:crypto';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { MODERN_REVISION, RPC_CODE } from '@toolyard/mcp/protocol';
import { changed } from './rules.js';

/** The one revision that has the error for URLs that the user must visit first. */
const URL_ERROR_REVISION = '2025-11-25';

/** The `error` of a JSON-RPC response. */
export type WireError = { code: number; message: string; data?: unknown };

/** An extension's error with a code that the revision has, and the data that this code promises. */
export function errorOf(revision: string, error: WireError): WireError {
  const isModern = revision === MODERN_REVISION;
  switch (error.code) {
    case RPC_CODE.resourceNotFound:
      return isModern ? amended(error, { code: RPC_CODE.invalidParams }) : error;
    case RPC_CODE.urlElicitationRequired:
      return urlError(revision, error);
    case RPC_CODE.missingCapability: {
      const required = isJsonObject(error.data) && error.data.requiredCapabilities;
      if (!isModern || !isJsonObject(error.data) || !isJsonObject(required)) return generic(error);
      const data = changed(error.data, { requiredCapabilities: capabilities(required) });
      return amended(error, { data });
    }
    default:
      return Number.isSafeInteger(error.code) ? error : generic(error);
  }
}

function urlError(revision: string, error: WireError): WireError {
  const data = isJsonObject(error.data) ? error.data : {};
  const visits = [data.elicitations]
    .flat()
    .filter(isJsonObject)
    .filter(({ url }) => typeof url === 'string');
  if (revision !== URL_ERROR_REVISION || visits.length === 0) {
    const lines = visits.map(({ message, url }) =>
      typeof message === 'string' ? `${message} ${url}` : url,
    );
    return amended(generic(error), { message: [error.message, ...lines].join('\n') });
  }
  const elicitations = visits.map(({ url, message, elicitationId, _meta }) => ({
    mode: 'url',
    url,
    message: typeof message === 'string' ? message : error.message,
    elicitationId: /^(string|number)$/.test(typeof elicitationId)
      ? `${elicitationId}`
      : randomUUID(),
    ...(isJsonObject(_meta) && { _meta }),
  }));
  return amended(error, { data: changed(data, { elicitations }) });
}

/** Some servers write `true` for a capability, where MCP has an object. */
function capabilities(given: JsonObject, isInner = false): JsonObject {
  const entries = Object.entries(given).filter(([, value]) => value);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (name === 'listChanged') return [name, true];
      if (!isJsonObject(value)) return [name, {}];
      return [name, isInner ? value : capabilities(value, true)];
    }),
  );
}

function generic(error: WireError): WireError {
  return amended(error, { code: RPC_CODE.internalError });
}

function amended(error: WireError, changes: Partial<WireError>): WireError {
  return Object.assign(changed(error, {}), { code: error.code, message: error.message }, changes);
}
