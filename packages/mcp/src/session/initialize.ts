import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { LEGACY_REVISIONS } from '../protocol/revisions.js';
import type { ClientSession } from './client-session.js';
import { rpcCodeOf } from './rpc-error.js';

/** The parameters of `initialize`. */
interface Offer extends JsonObject {
  protocolVersion: string;
  capabilities: JsonObject;
}

/**
 * Sends `initialize`, and resolves with the result and the revision that was offered. A server
 * should name its own revision and ignore capabilities that it does not know. One that refuses
 * them instead is asked again, with an older revision or with less.
 */
export async function requestInitialize(
  session: ClientSession,
  offer: Offer,
): Promise<{ result: JsonObject; offered: string }> {
  try {
    const capabilities = withBareForms(offer.capabilities);
    const result = await session.request('initialize', { ...offer, capabilities });
    return { result, offered: offer.protocolVersion };
  } catch (error) {
    const next = isRefusal(error) && nextOffer(offer, error);
    if (!next) throw error;
    return requestInitialize(session, next);
  }
}

/** The revisions that an error lists as its server's, if it does. */
export function offeredBy(error: unknown): unknown[] {
  const data = error instanceof ToolyardError ? error.details?.rpcData : undefined;
  return isJsonObject(data) && Array.isArray(data.supported) ? data.supported : [];
}

function isRefusal(error: unknown): error is ToolyardError {
  if (!(error instanceof ToolyardError)) return false;
  return rpcCodeOf(error) !== undefined || error.details?.status === 400;
}

function nextOffer(offer: Offer, error: ToolyardError): Offer | undefined {
  const said = `${messageOf(error)} ${JSON.stringify(error.details?.rpcData)}`;
  const listed = offeredBy(error);
  if (listed.length > 0 || /protocol.?version|version.*support|support.*version/i.test(said)) {
    const older = LEGACY_REVISIONS.filter((revision) => revision < offer.protocolVersion);
    const named = older.find((revision) => said.includes(revision));
    const protocolVersion = named ?? (listed.length > 0 ? undefined : older[0]);
    return protocolVersion ? { ...offer, protocolVersion, capabilities: bare(offer) } : undefined;
  }
  const capabilities = bare(offer);
  const isLess = JSON.stringify(capabilities) !== JSON.stringify(withBareForms(offer.capabilities));
  return isLess ? { ...offer, capabilities } : undefined;
}

/** The capabilities as they were before 2025-11-25, when only `roots` had members. */
function bare({ capabilities: { elicitation, sampling, roots } }: Offer): JsonObject {
  const hasForms = isJsonObject(elicitation) && (elicitation.form || !elicitation.url);
  return {
    ...(hasForms && { elicitation: {} }),
    ...(isJsonObject(sampling) && { sampling: {} }),
    ...(isJsonObject(roots) && { roots }),
  };
}

/** A bare `elicitation` means forms in every revision, and strict old servers refuse more. */
function withBareForms(capabilities: JsonObject): JsonObject {
  const { elicitation } = capabilities;
  return isJsonObject(elicitation) && !elicitation.url
    ? { ...capabilities, elicitation: {} }
    : capabilities;
}
