import type { JsonObject, ListedTool } from '@toolyard/core';
import { truncateText } from '@toolyard/sdk';
import type { SchemaLoss } from './schema/convert-schema.js';
import { HALVES_REPLACED, wellFormed } from './well-formed.js';

/** The schema of a tool's arguments, as a provider takes it. */
export interface ParametersSchema extends JsonObject {
  type: 'object';
}

/** A tool as a provider is told of it. */
export interface Definition {
  name: string;
  description: string;
  parameters: ParametersSchema;
}

/** The definition of a tool whose schema has been rewritten. `losses` gains what this changes. */
export function definitionOf(
  tool: ListedTool,
  schema: JsonObject,
  maxDescriptionChars: number,
  losses: SchemaLoss[],
): Definition {
  const lose = (message: string) =>
    losses.push({ tool: tool.name, path: '', keyword: 'description', message });
  const given = descriptionOf(tool);
  const whole = wellFormed(given);
  if (whole !== given) lose(HALVES_REPLACED);
  const parameters: ParametersSchema = { ...structuredClone(schema), type: 'object' };
  if (whole.length <= maxDescriptionChars)
    return { name: tool.name, description: whole, parameters };

  const description = truncateText(whole, Math.max(maxDescriptionChars - 1, 0));
  const rest = `…${whole.slice(description.length)}`;
  parameters.description = schema.description ? `${rest}\n${schema.description}` : rest;
  lose("the end of the tool's description was moved to that of its parameters");
  return { name: tool.name, description: `${description}…`, parameters };
}

function descriptionOf(tool: ListedTool): string {
  const description = tool.description?.trim() || tool.title?.trim() || tool.originalName;
  const notFor = tool._meta?.['toolyard/not_for'];
  return notFor ? `${description}\nNot for: ${notFor}` : description;
}
