import { isJsonObject, type ListedTool } from '@toolyard/core';
import { spellOut } from './keywords/terms.js';

/** The most of any one text that is read, in characters. */
export const MAX_TEXT = 8000;
const MAX_DEPTH = 6;

/** Every name under which a tool goes, its extension's aside. */
export function nameText(tool: ListedTool): string {
  const title = tool.title ?? tool.annotations?.title;
  const { name, originalName, _meta } = tool;
  const names = _meta?.['toolyard/renamed_from'] ? `${name} ${originalName}` : originalName;
  return typeof title === 'string' ? `${names} ${title}` : names;
}

/** The names, descriptions and choices of a schema's parameters, nested ones too. */
export function parameterText(schema: unknown, depth = 0): string {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return '';
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  const definitions = schema.$defs ?? schema.definitions;
  const nested = [
    Object.values(properties),
    isJsonObject(definitions) ? Object.values(definitions) : [],
    schema.items,
    schema.anyOf,
    schema.oneOf,
    schema.allOf,
  ].flat();
  return [
    Object.keys(properties),
    schema.description,
    schema.enum,
    schema.const,
    nested.map((child) => parameterText(child, depth + 1)),
  ]
    .flat()
    .filter((text) => typeof text === 'string' && text !== '')
    .join(' ')
    .slice(0, MAX_TEXT);
}

/** What the tool says that it should not be chosen for. */
export function notForText(tool: ListedTool): string {
  const text = tool._meta?.['toolyard/not_for'];
  return typeof text === 'string' ? text.slice(0, MAX_TEXT) : '';
}

/** The texts of a tool for an embedding model. Its extension's name would only blur them. */
export function passagesOf(tool: ListedTool): { name: string; about: string; notFor: string } {
  const about = tool.description?.trim() || parameterText(tool.inputSchema);
  return {
    name: spellOut(nameText(tool).slice(0, MAX_TEXT)),
    about: about.slice(0, MAX_TEXT).replace(/\s+/g, ' '),
    notFor: notForText(tool),
  };
}
