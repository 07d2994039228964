import type { ExtensionConfig } from '../contract/config.js';
import type { JsonObject } from '../contract/tool.js';
import type { Transport } from '../contract/transport.js';
import { isJsonObject } from '../json-object.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { commonConfigSchema } from './common-config.js';

/** Keys that a config file converts, or that another type has, so that a user counts on their effect. */
const MEANINGFUL = /^(env.*|disabled|cmd|command|args|cwd|ur[il]|headers|dependencies)$|timeout/i;
const RESTRICTING = /tools|permission|(?<!always)allow|deny|sandbox/i;

/** Obeyed as in a file, since a filter that is ignored offers what its author meant to hide. */
export const FILTER_ALIASES: ReadonlyMap<string, string> = new Map([
  ['availableTools', 'available_tools'],
  ['excludedTools', 'excluded_tools'],
]);

/** zod and Valibot tell their fields, also before a transform. Of another schema, only its output does. */
export function ownFields(transport: Transport): JsonObject | undefined {
  const schema = Object(transport.config);
  return [schema.shape, schema.in?.shape, schema.entries].find(isJsonObject);
}

/** A sentence for each key that nothing reads, if it looks like a mistake or a restriction. */
export function ignoredKeys(
  config: ExtensionConfig,
  transport: Transport,
  output: unknown,
): string[] {
  const own = ownFields(transport);
  const kept = isJsonObject(output) ? output : {};
  const keepsAll = 'type' in kept && 'name' in kept && 'enabled' in kept;
  const known = Object.keys({ ...commonConfigSchema.shape, ...(own ?? (keepsAll ? {} : kept)) });
  return Object.keys(config).flatMap((key) => {
    const meant = FILTER_ALIASES.get(key);
    if (meant && `${config[meant]}` === `${config[key]}`)
      return [`the key "${key}" is taken for "${meant}". Rename it.`];
    // With no word of its fields, a refusal leaves nothing to go by.
    if (known.includes(key) || !(own || output)) return [];
    const alike = known.filter((other) => Math.abs(other.length - key.length) <= 2);
    let hint = didYouMean(nearNames(key, alike).slice(0, 1));
    // A schema that lets everything through may have a use for the rest.
    if (!keepsAll && RESTRICTING.test(key))
      hint ||= ' To restrict tools, use "available_tools" or "excluded_tools".';
    if (!keepsAll && MEANINGFUL.test(key)) hint ||= ` The type ${config.type} has no such field.`;
    return hint ? [`the key "${key}" is ignored.${hint}`] : [];
  });
}
