import type { CommonConfig, JsonObject, Tool } from '../contract/index.js';
import { copyDigits } from '../json/exact-number.js';
import { isJsonObject, isStrings, withoutNulls } from '../json-object.js';
import { didYouMean, nearNames } from '../naming/near-names.js';

type Warn = (message: string) => void;

const DEEPEST = 200;
const isString = (value: unknown): boolean => typeof value === 'string';
const OPTIONAL = {
  title: isString,
  description: isString,
  outputSchema: isJsonObject,
  annotations: isJsonObject,
  _meta: isJsonObject,
};
const META = {
  'toolyard/needs': (value: unknown) => isJsonObject(value) && isStrings(Object.values(value)),
  'toolyard/not_for': isString,
  'toolyard/version': isString,
  'toolyard/version_of': isString,
  'toolyard/retryable': isStrings,
  'toolyard/hidden': (value: unknown) => typeof value === 'boolean',
  // Only this manager's facade may say so. Another gateway's old names mean nothing here.
  'toolyard/renamed_from': () => false,
};

/** The tools that can be offered, each once. A malformed one costs nothing but itself. */
export function repairTools(listed: readonly unknown[], warn: Warn): Tool[] {
  const byName = new Map<string, Tool>();
  for (let index = 0; index < listed.length; index++) {
    const item = listed[index];
    if (!isJsonObject(item) || typeof item.name !== 'string' || item.name.trim() === '') {
      warn(`Tool number ${index + 1} has no name and is set aside.`);
    } else if (isTooDeep(item, 0)) {
      warn(`Tool "${item.name}" is nested more than ${DEEPEST} levels deep and is set aside.`);
    } else if (!byName.has(item.name)) {
      const tool = repairTool(item.name, item, warn);
      if (tool) byName.set(tool.name, tool);
    }
  }
  return [...byName.values()];
}

/** Applies `available_tools` and `excluded_tools`. Another version of a tool shares its fate. */
export function selectTools(tools: Tool[], config: CommonConfig, warn: Warn): Tool[] {
  const { available_tools: only = [], excluded_tools: never = [] } = config;
  if (only.length === 0 && never.length === 0) return tools;
  const names = new Set(tools.map((tool) => tool.name));
  for (const [field, list] of Object.entries({ available_tools: only, excluded_tools: never })) {
    for (const name of list.filter((wanted) => !names.has(wanted))) {
      warn(
        `${field} names "${name}", but there is no such tool.${didYouMean(nearNames(name, names))}`,
      );
    }
  }
  return tools.filter(({ name, _meta }) => {
    const listedAs = (_meta?.['toolyard/hidden'] && _meta['toolyard/version_of']) || name;
    const isExcluded = never.includes(listedAs) || never.includes(name);
    return (only.length === 0 || only.includes(listedAs)) && !isExcluded;
  });
}

function repairTool(name: string, item: JsonObject, warn: Warn): Tool | undefined {
  const inputSchema = repairSchema(item.inputSchema ?? {});
  if (!inputSchema) {
    warn(`Tool "${name}" is set aside: its inputSchema does not describe an object.`);
    return undefined;
  }
  const tool = keepValid(item, OPTIONAL);
  if (isJsonObject(tool.annotations))
    tool.annotations = copyDigits(tool.annotations, withoutNulls(tool.annotations));
  if (isJsonObject(tool._meta)) {
    // Dropping it, like other malformed members, would offer the tool to everybody.
    if (!isStrings(tool._meta['toolyard/tenants'] ?? [])) {
      warn(`Tool "${name}" is set aside: its toolyard/tenants is not a list of strings.`);
      return undefined;
    }
    tool._meta = keepValid(tool._meta, META);
  }
  return Object.assign(tool, { name, inputSchema });
}

function repairSchema(schema: unknown): JsonObject | undefined {
  if (schema === true) return { type: 'object' };
  if (!isJsonObject(schema)) return undefined;
  const { type, properties = {}, required = [] } = schema;
  if (type === 'object' && isJsonObject(properties) && isStrings(required)) return schema;
  if (type != null && ![type].flat().includes('object')) return undefined;
  const repaired: JsonObject = copyDigits(schema, { ...schema, type: 'object' });
  if (!isJsonObject(properties)) delete repaired.properties;
  if (!isStrings(required)) delete repaired.required;
  return repaired;
}

/** A copy without nulls and without the known members that have the wrong type. */
function keepValid(
  object: JsonObject,
  checks: Record<string, (value: unknown) => boolean>,
): JsonObject {
  const kept = copyDigits(object, { ...object });
  for (const key in kept) {
    const wrong = Object.hasOwn(checks, key) && checks[key]?.(kept[key]) === false;
    if (kept[key] == null || wrong) delete kept[key];
  }
  return kept;
}

/** Past some depth `JSON.stringify` overflows the stack, which would take the whole list along. */
function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > DEEPEST) return true;
  // This runs cold over every schema, where a list of members or an iterator costs more than the check.
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (typeof value[index] === 'object' && isTooDeep(value[index], depth + 1)) return true;
    }
    return false;
  }
  for (const key in value) {
    const member = (value as JsonObject)[key];
    if (typeof member === 'object' && isTooDeep(member, depth + 1)) return true;
  }
  return false;
}
