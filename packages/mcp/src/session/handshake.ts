import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import manifest from '../../package.json' with { type: 'json' };
import { RPC_CODE } from '../protocol/error-codes.js';
import { LEGACY_REVISIONS, META, MODERN_REVISION } from '../protocol/revisions.js';
import type { ClientSession } from './client-session.js';
import { offeredBy, requestInitialize } from './initialize.js';
import { rpcCodeOf } from './rpc-error.js';

const PROBE_PATIENCE_MS = 2000;
const MAX_GATEWAYS = 1000;
const CLIENT_INFO = { name: 'toolyard', version: manifest.version };

/** What a server says of itself at the start. */
export interface Greeting {
  capabilities: JsonObject;
  version: string | undefined;
  instructions: string | undefined;
  gateways: string[] | undefined;
}

/** Agrees on a revision, the modern one if `probe` finds it, and leaves the session speaking it. */
export async function shakeHands(
  session: ClientSession,
  capabilities: JsonObject,
  probe: boolean,
): Promise<Greeting> {
  const envelope = {
    [META.protocolVersion]: MODERN_REVISION,
    [META.clientInfo]: CLIENT_INFO,
    [META.clientCapabilities]: capabilities,
    // A modern server sends no log unless the request asks for it.
    [META.logLevel]: 'debug',
  };
  const asModern = (found: JsonObject) => {
    session.envelope = envelope;
    session.revision = MODERN_REVISION;
    session.pipe.setProtocolVersion?.(MODERN_REVISION);
    return greeting(found, isJsonObject(found._meta) && found._meta[META.serverInfo]);
  };

  const probing = probe ? discover(session, envelope) : undefined;
  // Silence may be an old server or a slow start. Asking both ways on one pipe serves either.
  const unanswered =
    probing !== undefined &&
    !session.pipe.hasPerRequestStream &&
    !(await settlesWithin(PROBE_PATIENCE_MS, probing));
  const found = unanswered ? undefined : await probing;
  if (found) return asModern(found);
  try {
    // An old server ignores the envelope. To a slow one that speaks both, it says that the modern
    // revision is still preferred, so that it refuses `initialize` and is not bound by it.
    const initializing = initialize(session, capabilities, unanswered ? envelope : undefined);
    const late = await Promise.race([initializing.then(() => undefined), probing]);
    // A server that accepts `initialize` is now bound by it; one that ignores it is modern alone.
    if (late && !(await settlesWithin(PROBE_PATIENCE_MS, initializing))) return asModern(late);
    return await initializing;
  } catch (error) {
    if (rpcCodeOf(error) === undefined) throw error;
    const discovering = probing ?? discover(session, envelope);
    const late = (await settlesWithin(PROBE_PATIENCE_MS, discovering)) && (await discovering);
    if (late) return asModern(late);
    throw rpcCodeOf(error) === RPC_CODE.unsupportedVersion
      ? noSharedRevision(offeredBy(error))
      : error;
  }
}

/** The server's answer to the probe, if it speaks the modern revision. */
async function discover(
  session: ClientSession,
  envelope: JsonObject,
  mayRepeat = true,
): Promise<JsonObject | undefined> {
  try {
    const found = await session.request('server/discover', { _meta: envelope });
    const offered = found.supportedVersions;
    return Array.isArray(offered) && offered.includes(MODERN_REVISION) ? found : undefined;
  } catch (error) {
    if (mayRepeat && offeredBy(error).includes(MODERN_REVISION)) {
      return discover(session, envelope, false);
    }
    // Old servers refuse the probe in many ways, and `initialize` meets any real fault again.
    const mayBeOld =
      error instanceof ToolyardError && ['PROTOCOL', 'OUTCOME_UNKNOWN'].includes(error.code);
    if (!mayBeOld) throw error;
    return undefined;
  }
}

async function initialize(
  session: ClientSession,
  capabilities: JsonObject,
  envelope?: JsonObject,
): Promise<Greeting> {
  const { result, offered } = await requestInitialize(session, {
    protocolVersion: LEGACY_REVISIONS[0],
    capabilities,
    clientInfo: CLIENT_INFO,
    ...(envelope && { _meta: envelope }),
  });
  const revision = String(result.protocolVersion || offered);
  // Some servers put a version of their own here, such as "v1".
  const isDate = /^\d{4}-\d\d-\d\d$/.test(revision);
  if (isDate && revision > MODERN_REVISION) throw noSharedRevision([revision]);
  session.revision = isDate ? revision : offered;
  session.pipe.setProtocolVersion?.(revision);
  // Awaited, since over HTTP a later request could overtake it.
  await session.notify('notifications/initialized');
  return greeting(result, result.serverInfo);
}

function greeting({ capabilities, instructions, serverInfo }: JsonObject, info: unknown): Greeting {
  const server = info || serverInfo;
  const { version, 'toolyard/gateways': gateways }: JsonObject = isJsonObject(server) ? server : {};
  return {
    capabilities: isJsonObject(capabilities) ? capabilities : {},
    version: typeof version === 'string' ? version : undefined,
    instructions: typeof instructions === 'string' ? instructions : undefined,
    gateways: Array.isArray(gateways) ? gateways.slice(0, MAX_GATEWAYS).map(String) : undefined,
  };
}

function noSharedRevision(offered: unknown[]): ToolyardError {
  return new ToolyardError(
    'START_FAILED',
    `The server speaks MCP ${offered.join(', ') || 'of a revision that it does not name'}, and Toolyard speaks ${LEGACY_REVISIONS.at(-1)} to ${MODERN_REVISION}. Upgrade the older of the two.`,
  );
}
