import {
  type ConnectContext,
  type Extension,
  extensionKey,
  type Store,
  ToolyardError,
} from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import type { PlatformDefinition, PlatformExtension } from './definition.js';
import type { PlatformTool } from './platform-tool.js';

/** Runs a definition's factory and presents what it makes as an extension. */
export async function connectDefinition(
  definition: PlatformDefinition,
  session: string,
  context: ConnectContext,
  inUse: WeakSet<PlatformExtension>,
): Promise<Extension> {
  const create = async () =>
    definition.create({
      manager: context.host,
      owner: context.owner,
      session: context.owner?.session ?? session,
      workingDirectory: context.workingDirectory,
      model: context.host.model,
      env: context.env,
      store: prefixed(context.store, `${extensionKey(definition.name)}/`),
      signal: context.signal,
      log: (entry) => context.log(entry),
      toolsChanged: () => context.toolsChanged(),
      resourcesChanged: (uri) => context.resourcesChanged(uri),
      promptsChanged: () => context.promptsChanged(),
      closed: (reason) => context.closed(reason),
    });
  // Factories import their tools.
  const made = await lazyImport(create)();
  // An object with nothing to release may well be a constant. Any other would end for all with the first.
  if (context.owner && made.close) {
    if (inUse.has(made)) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `"${context.extension}" has "per: ${context.owner.per}", but its factory returned an object that ` +
          'another instance is using. Make a new one in each call of create(), or remove "per".',
      );
    }
    inUse.add(made);
    context.defer(() => inUse.delete(made));
  }
  let byName = new Map<string, PlatformTool>();
  return {
    info: {
      version: made.version,
      instructions: made.instructions,
      unprefixed: definition.unprefixed,
    },
    resources: made.resources,
    prompts: made.prompts,
    async listTools() {
      const { tools } = made;
      // Of two tools with one name the manager lists the first, so the first must answer.
      byName = new Map(tools.toReversed().map((tool) => [tool.definition.name, tool]));
      return tools.map((tool) => tool.definition);
    },
    callTool(name, args, call) {
      const tool = byName.get(name) ?? made.tools.find((each) => each.definition.name === name);
      if (tool) return tool.call(args, call);
      const message = `"${definition.name}" no longer has the tool "${name}". List the tools again.`;
      return Promise.reject(new ToolyardError('TOOL_NOT_FOUND', message));
    },
    async close() {
      await made.close?.();
    },
  };
}

function prefixed(store: Store, prefix: string): Store {
  return {
    get: (key) => store.get(prefix + key),
    set: (key, value, options) => store.set(prefix + key, value, options),
    delete: (key) => store.delete(prefix + key),
    update: (key, change, options) => store.update(prefix + key, change, options),
  };
}
