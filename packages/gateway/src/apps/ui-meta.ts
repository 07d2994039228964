import { isJsonObject, type JsonObject, type ListedTool } from '@toolyard/core';
import { declaredAppUri } from '@toolyard/mcp/protocol';
import { changed } from '../repair/rules.js';

/** Where drafts of MCP Apps had the URI. Servers still write it there too. */
const FLAT_KEY = 'ui/resourceUri';

function uiOf({ _meta }: ListedTool): JsonObject {
  return isJsonObject(_meta?.ui) ? _meta.ui : {};
}

/** The URI of the app that shows a tool's results, if it has one. */
export function appUriOf(tool: ListedTool): string | undefined {
  const uri = declaredAppUri(tool);
  return uri !== undefined && isAppUri(uri) ? uri : undefined;
}

export function isAppUri(uri: string): boolean {
  return uri.startsWith('ui://');
}

/** The tool with another URI for its app, in each place that had the old one. */
export function withAppUri(tool: ListedTool, uri: string): ListedTool {
  const old = appUriOf(tool);
  const copies = Object.entries(tool._meta ?? {}).filter(([, value]) => value === old);
  const _meta = changed(tool._meta ?? {}, {
    ...Object.fromEntries(copies.map(([key]) => [key, uri])),
    ui: changed(uiOf(tool), { resourceUri: uri }),
  });
  return { ...tool, _meta };
}

/** The tool as its server's apps know it: under its own name, and not for the model. */
export function asAppsKnowIt(tool: ListedTool): ListedTool {
  const _meta = changed(tool._meta ?? {}, { [FLAT_KEY]: undefined, ui: { visibility: ['app'] } });
  return { ...tool, name: tool.originalName, _meta };
}
