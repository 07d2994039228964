import type { Tool } from '@toolyard/core';

/** MCP Apps. A host declares `extensions: { [APPS.id]: { mimeTypes: [APPS.mimeType] } }`. */
export const APPS = {
  id: 'io.modelcontextprotocol/ui',
  mimeType: 'text/html;profile=mcp-app',
} as const;

/** What a tool names as its app, in `_meta.ui` or where drafts had it. A valid one begins with `ui://`. */
export function declaredAppUri({ _meta }: Pick<Tool, '_meta'>): string | undefined {
  const { resourceUri }: { resourceUri?: unknown } = Object(_meta?.ui);
  const uri = resourceUri ?? _meta?.['ui/resourceUri'];
  return typeof uri === 'string' ? uri : undefined;
}

/** Whether the apps of its own server may call a tool. They may unless it says otherwise. */
export function isForApps({ _meta }: Pick<Tool, '_meta'>): boolean {
  const { visibility }: { visibility?: unknown } = Object(_meta?.ui);
  return [visibility ?? 'app'].flat().includes('app');
}
