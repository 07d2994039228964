import type { Tool } from '@toolyard/core';

/** The resource that a tool names as its app, in the form of the specification or the older flat one. */
export function appUriOf({ _meta }: Pick<Tool, '_meta'>): string | undefined {
  const { resourceUri = _meta?.['ui/resourceUri'] }: { resourceUri?: unknown } = Object(_meta?.ui);
  return typeof resourceUri === 'string' ? resourceUri : undefined;
}
