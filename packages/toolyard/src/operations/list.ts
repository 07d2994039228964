import type { ListedTool } from '@toolyard/core';
import type { ExtensionReport } from './extensions.js';
import { focus } from './focus.js';
import type { OperationContext } from './operation.js';

export interface Listed {
  tools: readonly ListedTool[];
  extensions: ExtensionReport[];
  /** Whether the config or a plugin has an error, of which the manager has warned. */
  hasProblems: boolean;
}

/** With no extension, a list is of all. */
export interface ListRequest {
  extension?: string | undefined;
}

export function list({ extension }: ListRequest, context: OperationContext): Promise<Listed> {
  return focus(extension, context, async ({ manager, asker }, extensions) => {
    const tools = ownedBy(extension, extensions, await manager.listTools(asker));
    const problems = [
      ...manager.config.problems.filter(({ severity }) => severity === 'error'),
      ...(manager.plugins?.status().problems ?? []),
    ];
    return { tools, extensions, hasProblems: extension === undefined && problems.length > 0 };
  });
}

export function resources({ extension }: ListRequest, context: OperationContext) {
  return focus(extension, context, async ({ manager, asker }, extensions) => {
    const [resources, templates] = await Promise.all([
      manager.listResources(asker),
      manager.listResourceTemplates(asker),
    ]);
    return {
      resources: ownedBy(extension, extensions, resources),
      resourceTemplates: ownedBy(extension, extensions, templates),
      extensions,
    };
  });
}

export function prompts({ extension }: ListRequest, context: OperationContext) {
  return focus(extension, context, async ({ manager, asker }, extensions) => ({
    prompts: ownedBy(extension, extensions, await manager.listPrompts(asker)),
    extensions,
  }));
}

/** Even a scope has the tools that middleware adds. */
function ownedBy<Item extends { extension: string }>(
  extension: string | undefined,
  [only]: ExtensionReport[],
  items: readonly Item[],
): readonly Item[] {
  if (extension === undefined) return items;
  return items.filter((item) => item.extension === only?.status.name);
}
