import { isJsonObject, type JsonObject } from '@toolyard/core';
import { APPS } from '@toolyard/mcp/protocol';

/** What a client may be able to answer, by name. `elicitation` alone stands for forms. */
export const CLIENT_CAPABILITIES = [
  'elicitation',
  'elicitation.url',
  'sampling',
  'sampling.tools',
  'sampling.context',
  'roots',
  'apps',
] as const;

/** Something that a client can do. `elicitation` alone stands for forms, and `apps` for MCP Apps. */
export type ClientCapability = (typeof CLIENT_CAPABILITIES)[number];

/** Those of a client's capabilities that its revision has, and that work through the gateway. */
export function capabilitiesToPassOn(declared: JsonObject, revision: string): JsonObject {
  const passed: JsonObject = {};
  const keep = (name: string, parts: readonly string[]): void => {
    const given = declared[name];
    // PHP writes an empty object as `[]`.
    if (typeof given !== 'object' || given === null) return;
    const entries = revision < '2025-11-25' ? [] : Object.entries(given);
    passed[name] = Object.fromEntries(
      entries.filter(([part, value]) => parts.includes(part) && isJsonObject(value)),
    );
  };
  if (revision >= '2025-06-18') keep('elicitation', ['form', 'url']);
  keep('sampling', ['tools', 'context']);
  keep('roots', []);
  if (hostsApps(declared)) passed.extensions = { [APPS.id]: extensionIn(declared, APPS.id) };
  return passed;
}

/** The settings with which capabilities declare an extension of the protocol, if they do. */
export function extensionIn({ extensions }: JsonObject, id: string): JsonObject | undefined {
  const settings = isJsonObject(extensions) ? extensions[id] : undefined;
  if (Array.isArray(settings)) return {};
  return isJsonObject(settings) ? settings : undefined;
}

function hostsApps(capabilities: JsonObject): boolean {
  const settings = extensionIn(capabilities, APPS.id);
  if (!Array.isArray(settings?.mimeTypes)) return settings !== undefined;
  return settings.mimeTypes.some((type) => String(type).replaceAll(' ', '') === APPS.mimeType);
}

/** Whether capabilities in MCP's shape include this one. */
export function declares(capabilities: JsonObject, capability: ClientCapability): boolean {
  if (capability === 'apps') return hostsApps(capabilities);
  const [name = '', part] = capability.split('.');
  const declared = capabilities[name];
  if (!isJsonObject(declared)) return false;
  if (part) return part in declared;
  return name !== 'elicitation' || 'form' in declared || !('url' in declared);
}

/** Named capabilities in MCP's shape, which is the same for the same names in any order. */
export function declarationOf(names: readonly ClientCapability[]): JsonObject {
  const declared: Record<string, JsonObject> = {};
  for (const capability of CLIENT_CAPABILITIES.filter((known) => names.includes(known))) {
    if (capability === 'apps') {
      declared.extensions = { [APPS.id]: { mimeTypes: [APPS.mimeType] } };
      continue;
    }
    const [name = '', part] = capability.split('.');
    const forms = capability === 'elicitation.url' && declared[name] && { form: {} };
    declared[name] = { ...declared[name], ...forms, ...(part && { [part]: {} }) };
  }
  return declared;
}
