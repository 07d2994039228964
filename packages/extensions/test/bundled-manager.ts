import {
  type CallOptions,
  type ExtensionConfig,
  ExtensionManager,
  type JsonObject,
  type ManagerOptions,
} from '@toolyard/core';
import { builtin } from '@toolyard/transport-builtin';
import { platform } from '@toolyard/transport-platform';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { builtinServers, platformDefinitions } from '../src/index.js';

/** A manager with these bundled extensions, in a folder of its own, that ends with the test. */
export async function bundledManager(configs: ExtensionConfig[], options: ManagerOptions = {}) {
  const folder = options.workingDirectory ?? scratchFolder();
  const manager = new ExtensionManager({
    transports: [
      builtin({ servers: builtinServers() }),
      platform({ definitions: platformDefinitions() }),
    ],
    workingDirectory: folder,
    ...options,
  });
  onTestFinished(() => manager.close());
  for (const config of configs) await manager.addExtension(config);

  /** The text of a result, which for a failure begins with `error:`. */
  async function text(tool: string, args?: JsonObject, call?: CallOptions): Promise<string> {
    const { content, isError } = await manager.callTool(tool, args, call);
    return (isError ? 'error: ' : '') + content.map((part) => part.text).join('');
  }
  return { manager, folder, text };
}
