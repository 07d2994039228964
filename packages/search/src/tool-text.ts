import { isJsonObject, type ListedTool } from '@toolyard/core';
import { spellOut } from './keywords/terms.js';

/** The most of any one text that is read, in characters. */
export const MAX_TEXT = 8000;
const MAX_DEPTH = 6;

/** Every name under which a tool goes, its extension's aside. */
export function nameText(tool: ListedTool): string {
  const title = tool.title ?? tool.annotations?.title;
  return typeof title === 'string' ? `${tool.originalName} ${title}` : tool.originalName;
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

/** The tool as one passage for an embedding model. */
export function passageOf(tool: ListedTool): string {
  const about = tool.description?.trim() || parameterText(tool.inputSchema);
  const text = `${spellOut(tool.extension)} ${spellOut(nameText(tool))}: ${about}`;
  return text.replace(/\s+/g, ' ').trim().slice(0, MAX_TEXT);
}
