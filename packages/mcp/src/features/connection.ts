import type { ConnectContext, JsonObject } from '@toolyard/core';
import type { ClientSession } from '../session/client-session.js';
import type { Exchange } from './exchange.js';
import type { ListExpiry } from './list-expiry.js';

/** A session whose handshake is done, as each feature gets it. */
export interface Connection {
  session: ClientSession;
  exchange: Exchange;
  /** Those that the server declared. */
  capabilities: JsonObject;
  context: ConnectContext;
  expiry: ListExpiry;
}
