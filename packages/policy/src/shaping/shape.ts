import {
  isJsonObject,
  type JsonObject,
  type ListedTool,
  messageOf,
  nearNames,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import type { Rule } from './shaping-schema.js';
import { argumentsOf, withoutArguments } from './without-arguments.js';

/** What a rule makes of one definition of a tool. */
export interface Shape {
  /** The rule's key in the section. */
  key: string;
  shown: ListedTool;
  /** The arguments that a caller may not send. */
  withheld: readonly string[];
  /** The values that the tool gets, as the config has them. */
  fixed: JsonObject;
  /** The server's own defaults, for required arguments that are hidden. */
  defaults: JsonObject;
  /** Why no call of it could succeed, if that is so. */
  unusable: string | undefined;
  warnings: string[];
}

/** It never throws, so that one tool's schema cannot take the whole list down. */
export function shapeOf(tool: ListedTool, key: string, rule: Rule): Shape {
  try {
    return applyRule(tool, key, rule);
  } catch (error) {
    const unusable = `"${tool.name}" is set aside: shaping.${key} cannot be applied to its input schema (${messageOf(error)}).`;
    return {
      ...applyRule({ ...tool, inputSchema: {} }, key, rule),
      unusable,
      warnings: [unusable],
    };
  }
}

function applyRule(tool: ListedTool, key: string, rule: Rule): Shape {
  const { name = tool.name, description, fixed = {}, hide = [] } = rule;
  const { inputSchema } = tool;
  const withheld = [...new Set([...Object.keys(fixed), ...hide])];
  const { properties, required, closed } = argumentsOf(inputSchema);

  const needed = hide.filter((one) => required.has(one) && !Object.hasOwn(fixed, one));
  const defaultOf = (one: string): unknown => Object(properties.get(one)).default;
  const lacking = needed.find((one) => defaultOf(one) === undefined);
  const unusable =
    lacking &&
    `"${tool.name}" is set aside: shaping.${key} hides its required argument "${lacking}". Give that a value under "fixed".`;

  // A schema that names no arguments at all may take any.
  const isDescribed = closed || properties.size > 0 || isJsonObject(inputSchema.properties);
  const unknown = withheld.filter(
    (one) => isDescribed && !properties.has(one) && !required.has(one),
  );
  const warnings = unknown.map(
    (one) =>
      `shaping.${key}: "${tool.name}" has no argument "${one}".${didYouMean(one, properties.keys())}`,
  );
  const sent = Object.entries(fixed).filter(([one]) => !closed || !unknown.includes(one));

  const shown = Object.freeze({
    ...tool,
    name,
    ...(description && { description }),
    ...(withheld.length > 0 && { inputSchema: withoutArguments(inputSchema, withheld, fixed) }),
    ...metaOf(tool, name, withheld),
  });
  return {
    key,
    shown,
    withheld,
    fixed: keepExactNumbers(fixed, Object.fromEntries(sent)),
    defaults: Object.fromEntries(needed.map((one) => [one, defaultOf(one)])),
    unusable,
    warnings: unusable ? [...warnings, unusable] : warnings,
  };
}

/** A plan must not look for the value of an argument that it cannot send. */
function metaOf(tool: ListedTool, name: string, withheld: readonly string[]) {
  const needs = Object.entries(tool._meta?.['toolyard/needs'] ?? {});
  const open = needs.filter(([input]) => !withheld.includes(input));
  const changes = {
    ...(name !== tool.name && { 'toolyard/renamed_from': tool.name }),
    ...(open.length < needs.length && { 'toolyard/needs': Object.fromEntries(open) }),
  };
  return Object.keys(changes).length > 0 ? { _meta: { ...tool._meta, ...changes } } : {};
}

/** Whether a tool takes this argument, or may do so because its schema names none. */
export function declares({ inputSchema }: ListedTool, name: string): boolean {
  const { properties, closed } = argumentsOf(inputSchema);
  return properties.has(name) || (!closed && properties.size === 0 && !inputSchema.properties);
}

/** A sentence to append to a message, or nothing when no name is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const [near] = nearNames(name, candidates);
  return near === undefined ? '' : ` Did you mean "${near}"?`;
}
