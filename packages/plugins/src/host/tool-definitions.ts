import type { Tool, ToolMeta } from '@toolyard/core';
import type { Plugin } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';

type Tenants = readonly string[] | undefined;

const scopeOf = (tenants: Tenants): ToolMeta =>
  tenants ? { 'toolyard/tenants': [...tenants] } : {};

/** Stands for a plugin that cannot run, so that a call learns why and meets its fallbacks. */
export function placeholderOf(local: string, reason: string, tenants: Tenants): Tool {
  return {
    name: local,
    description: 'A plugin that cannot run.',
    inputSchema: { type: 'object' },
    _meta: { ...scopeOf(tenants), 'toolyard/unavailable': reason },
  };
}

/** A plugin's tool and, where it has several versions, a hidden tool for each. */
export function toolsOf(plugin: Plugin, tenants: Tenants): Tool[] {
  if (!plugin.serving) return [];
  const scope = scopeOf(tenants);
  const hidden = { ...scope, 'toolyard/hidden': true, 'toolyard/version_of': plugin.local };
  const versions = [...reachableVersions(plugin)];
  return [
    definitionOf(plugin.local, plugin.serving, scope),
    ...versions.map(([name, version]) => definitionOf(name, version, hidden)),
  ];
}

/** The version behind each hidden tool. */
export function reachableVersions(plugin: Plugin): Map<string, Version> {
  const best = [
    plugin.serving,
    ...plugin.versions.filter(({ sound }) => sound),
    ...plugin.versions.filter((one) => one.rolledBack),
  ];
  const reachable = new Map<string, Version>();
  for (const version of plugin.versioned ? best : []) {
    if (version && !reachable.has(plugin.localOf(version)))
      reachable.set(plugin.localOf(version), version);
  }
  return reachable;
}

function definitionOf(name: string, { manifest }: Version, meta: ToolMeta): Tool {
  const { title, description, input, output, annotations, needs, not_for, errors } = manifest;
  const retryable = Object.keys(errors).filter((error) => errors[error]?.retry);
  return {
    name,
    description,
    inputSchema: input,
    ...(title && { title }),
    // MCP allows only objects here.
    ...(output?.type === 'object' && { outputSchema: output }),
    ...(annotations && { annotations }),
    _meta: {
      ...meta,
      'toolyard/version': manifest.version,
      ...(not_for && { 'toolyard/not_for': not_for }),
      ...(Object.keys(needs).length > 0 && { 'toolyard/needs': needs }),
      ...(retryable.length > 0 && { 'toolyard/retryable': retryable }),
    },
  };
}
