import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { References } from '../description/references.js';
import { invalidConfig } from '../errors.js';
import { isJsonType } from '../media-types.js';
import { annotated } from '../schemas/keywords.js';
import { type Schemas, Usage } from '../schemas/schemas.js';
import type { Found } from './find-operations.js';
import type { Parameter, Style } from './operation.js';
import type { ToolInput } from './tool-input.js';

type Place = Parameter['in'];

/** Of two parameters with one name, the one whose place comes first here keeps it. */
const PLACES: readonly Place[] = ['path', 'query', 'header', 'cookie'];
/** The first of each is its default. */
const STYLES: Record<Place, readonly string[]> = {
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
  header: ['simple'],
  cookie: ['form'],
};

export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** What a parameter is in every operation that has it. */
interface Declared {
  schema: JsonObject;
  usage: Usage;
  parameter: Parameter;
}

/** Reads parameters, and each only once, since most are shared by many operations. */
export class ParameterReader {
  readonly #known = new Map<JsonObject, Declared>();

  constructor(
    private readonly references: References,
    private readonly schemas: Schemas,
  ) {}

  /** Adds the parameters of an operation and of its path to the tool's input, but for those that are fixed. */
  read(
    operation: Found,
    input: ToolInput,
    isFixed: (place: Place, name: string) => boolean,
  ): Parameter[] {
    const sources = declaredParameters(operation, this.references);
    const parameters: Parameter[] = [];
    for (const place of PLACES) {
      for (const source of sources) {
        if (source.in !== place || isFixed(place, String(source.name))) continue;
        const { schema, usage, parameter } =
          this.#known.get(source) ?? this.#declare(source, place);
        input.usage.include(usage);
        const argument = input.add(parameter.name, place, schema, parameter.required);
        parameters.push(argument === parameter.name ? parameter : { ...parameter, argument });
      }
    }
    return parameters;
  }

  #declare(source: JsonObject, place: Place): Declared {
    const { content, description, deprecated } = source;
    const [mediaType, media] = (isJsonObject(content) && Object.entries(content)[0]) || [];
    const usage = new Usage();
    const converted = this.schemas.open(isJsonObject(media) ? media.schema : source.schema, usage);
    const name = String(source.name);
    const required = place === 'path' || source.required === true;
    const isJson = mediaType !== undefined && isJsonType(mediaType);
    const { style, explode, allowReserved } = styleOf(source, place);
    const declared = {
      schema: annotated(converted, { description, deprecated }),
      usage,
      parameter: {
        name,
        in: place,
        argument: name,
        required,
        isJson,
        style,
        explode,
        allowReserved,
      },
    };
    this.#known.set(source, declared);
    return declared;
  }
}

/** A style that does not suit its place is taken for the usual one, unless it is no style at all. */
export function styleOf(source: JsonObject, place: Place): Style {
  const [usual = 'form'] = STYLES[place];
  const written = String(source.style ?? usual);
  const isSuited = STYLES[place].includes(written);
  if (!isSuited && !Object.values(STYLES).flat().includes(written))
    throw invalidConfig(`the style "${written}" is not one of OpenAPI 3.0 or 3.1.`);
  const style = isSuited ? written : usual;
  const explode = typeof source.explode === 'boolean' ? source.explode : style === 'form';
  return { style, explode, allowReserved: place === 'query' && source.allowReserved === true };
}

/** An operation's own parameter replaces its path's of the same name and place. */
function declaredParameters(
  { path, query, source, pathItem }: Found,
  references: References,
): JsonObject[] {
  const declared = new Map<string, JsonObject>();
  // A placeholder that the description forgot to declare still needs a value.
  for (const placeholder of (path + query).match(PLACEHOLDER) ?? []) {
    const name = placeholder.slice(1, -1);
    declared.set(`path ${name}`, { name, in: 'path', schema: { type: 'string' } });
  }
  for (const list of [pathItem.parameters ?? [], source.parameters ?? []]) {
    if (!Array.isArray(list)) throw invalidConfig('its parameters are not a list.');
    for (const node of list) {
      const parameter = references.get(node, 'one of its parameters');
      const { name, in: place } = parameter;
      if (name == null || name === '') throw invalidConfig('one of its parameters has no name.');
      if (!Object.hasOwn(STYLES, String(place)))
        throw invalidConfig(`its parameter "${name}" is not in a path, query, header or cookie.`);
      const key = `${place} ${place === 'header' ? String(name).toLowerCase() : name}`;
      if (place !== 'path' || declared.has(key)) declared.set(key, parameter);
    }
  }
  return [...declared.values()];
}
