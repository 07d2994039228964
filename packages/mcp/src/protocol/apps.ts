/** MCP Apps. A host declares `extensions: { [APPS.id]: { mimeTypes: [APPS.mimeType] } }`. */
export const APPS = {
  id: 'io.modelcontextprotocol/ui',
  mimeType: 'text/html;profile=mcp-app',
} as const;
