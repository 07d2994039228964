import { isJsonObject, type Tool } from '@toolyard/core';

/**
 * Whether a model may be offered a tool, and call it. That is so unless the tool has a list in MCP
 * Apps' `_meta.ui.visibility` which lacks `model`, as the tools behind an app's buttons do.
 */
export function isForModel({ _meta }: Pick<Tool, '_meta'>): boolean {
  const visibility = isJsonObject(_meta?.ui) ? _meta.ui.visibility : undefined;
  if (typeof visibility === 'string') return visibility !== 'app';
  return !Array.isArray(visibility) || visibility.includes('model');
}
