import { ExtensionManager, type ManagerOptions } from '@toolyard/core';
import type { HttpOptions } from '@toolyard/mcp/http';
import { onTestFinished } from 'vitest';
import { legacySse } from '../src/index.js';

/** A manager with one extension, `web`. It sees none of this machine's variables. */
export async function connect(
  fields: Record<string, unknown>,
  { http, ...options }: ManagerOptions & { http?: HttpOptions } = {},
) {
  const transports = [legacySse(http)];
  const manager = new ExtensionManager({ transports, environment: {}, ...options });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'legacy_sse', name: 'web', ...fields });
  return manager;
}
