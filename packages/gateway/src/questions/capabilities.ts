import { isJsonObject, type JsonObject } from '@toolyard/core';

/** What a client may be able to answer, by name. `elicitation` alone stands for forms. */
export const CLIENT_CAPABILITIES = [
  'elicitation',
  'elicitation.url',
  'sampling',
  'sampling.tools',
  'sampling.context',
  'roots',
] as const;

/** Something that a client can answer. `elicitation` alone stands for forms. */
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
  return passed;
}

/** Whether capabilities in MCP's shape include this one. */
export function declares(capabilities: JsonObject, capability: ClientCapability): boolean {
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
    const [name = '', part] = capability.split('.');
    const forms = capability === 'elicitation.url' && declared[name] && { form: {} };
    declared[name] = { ...declared[name], ...forms, ...(part && { [part]: {} }) };
  }
  return declared;
}
