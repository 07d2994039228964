/** The revision with no handshake, in which every request says who is asking. */
export const MODERN_REVISION = '2026-07-28';

/** The last of the revisions that begin with `initialize`. A server may answer with an older one. */
export const LEGACY_REVISION = '2025-11-25';

/** The `_meta` keys of the modern revision. */
export const META = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  logLevel: 'io.modelcontextprotocol/logLevel',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscriptionId: 'io.modelcontextprotocol/subscriptionId',
} as const;
