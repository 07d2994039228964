import type { ListedTool } from '@toolyard/core';
import { type ExtensionReport, reportExtensions, settle } from './extensions.js';
import type { OperationContext } from './operation.js';

export interface Listed {
  tools: readonly ListedTool[];
  extensions: ExtensionReport[];
  /** Whether the config or a plugin has an error, of which the manager has warned. */
  hasProblems: boolean;
}

export async function list(_request: object, context: OperationContext): Promise<Listed> {
  const { manager, asker } = context;
  await settle(context);
  const tools = await manager.listTools(asker);
  const problems = [
    ...manager.config.problems.filter(({ severity }) => severity === 'error'),
    ...(manager.plugins?.status().problems ?? []),
  ];
  return { tools, extensions: reportExtensions(context), hasProblems: problems.length > 0 };
}
