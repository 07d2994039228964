import type { ListedTool } from '@toolyard/core';
import { type ExtensionReport, reportExtensions, settle } from './extensions.js';
import type { OperationContext } from './operation.js';

export async function search(
  { query, limit, semantic }: { query: string; limit: number; semantic?: boolean | undefined },
  context: OperationContext,
): Promise<{ tools: (ListedTool & { score: number })[]; extensions: ExtensionReport[] }> {
  const { manager, asker, signal } = context;
  const index = await manager.createSearch({ semantic });
  await settle(context);
  context.activity('Searching');
  const matches = await index.find(query, { limit, ...asker, signal });
  const tools = matches.map(({ tool, score }) => ({ ...tool, score }));
  return { tools, extensions: reportExtensions(context) };
}
