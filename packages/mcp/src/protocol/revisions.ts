/** The revision with no handshake, in which every request says who is asking. */
export const MODERN_REVISION: string = '2026-07-28';

/** The revisions that begin with `initialize`, the latest first. */
export const LEGACY_REVISIONS: readonly [string, ...string[]] = [
  '2025-11-25',
  '2025-06-18',
  '2025-03-26',
  '2024-11-05',
];

/** The name under which the modern revision's tasks are declared, in a capability's `extensions`. */
export const TASKS_EXTENSION = 'io.modelcontextprotocol/tasks';

/** The `_meta` key by which a message of 2025-11-25 names its task. */
export const RELATED_TASK_KEY = 'io.modelcontextprotocol/related-task';

/** The `_meta` keys of the modern revision. */
export const META = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  logLevel: 'io.modelcontextprotocol/logLevel',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscriptionId: 'io.modelcontextprotocol/subscriptionId',
} as const;
