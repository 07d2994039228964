import { isJsonObject, type JsonObject } from '@toolyard/core';
import { essenceOf, isJsonType, isTextType } from '../media-types.js';
import { FILE_SCHEMA } from '../request/file-argument.js';
import { ANNOTATIONS, annotated } from '../schemas/keywords.js';
import type { Body, Field } from './operation.js';
import { styleOf } from './parameters.js';
import type { ToolInput } from './tool-input.js';

/** Of a body's media types, the one whose kind comes first here is sent. */
const KINDS: readonly Body['kind'][] = ['json', 'form', 'multipart', 'text', 'binary'];
/** A schema with any other keyword says something of the body as a whole. */
const OF_MEMBERS = new Set([
  ...ANNOTATIONS,
  'type',
  'properties',
  'required',
  'additionalProperties',
]);

/** Adds a request's body to the tool's input: member by member if that can be done, or else as `body`. */
export function readBody(source: JsonObject, input: ToolInput): Body | undefined {
  const [chosen] = Object.entries(isJsonObject(source.content) ? source.content : {}).sort(
    ([a], [b]) => KINDS.indexOf(kindOf(a)) - KINDS.indexOf(kindOf(b)),
  );
  if (!chosen) return undefined;
  const [mediaType, media] = chosen;
  const { schema: written, encoding } = isJsonObject(media) ? media : {};
  const converted = input.convert(written);
  const kind = refinedKind(mediaType, converted);
  const fields = readFields(kind, converted, encoding);
  const schema = argumentSchema(kind, mediaType, converted, fields);
  const required = source.required === true;
  if (kind !== 'binary' && addMembers(schema, required, input))
    return {
      kind,
      mediaType,
      required,
      fields,
      argument: undefined,
      isOpen: input.others !== false,
    };
  const described = annotated(schema, { description: source.description });
  const argument = input.add('body', 'request', described, required);
  return { kind, mediaType, required, fields, argument, isOpen: false };
}

function kindOf(mediaType: string): Body['kind'] {
  if (isJsonType(mediaType)) return 'json';
  if (essenceOf(mediaType) === 'application/x-www-form-urlencoded') return 'form';
  if (essenceOf(mediaType).startsWith('multipart/')) return 'multipart';
  return isTextType(mediaType) ? 'text' : 'binary';
}

/** Where the media type leaves it open, the schema tells. */
function refinedKind(mediaType: string, schema: JsonObject): Body['kind'] {
  const kind = kindOf(mediaType);
  if (isFile(schema)) return 'binary';
  if (kind !== 'binary' || !mediaType.includes('*')) return kind;
  const isData = schema.type ?? schema.properties ?? schema.anyOf;
  return /^(\*|application)\/\*/.test(mediaType) && isData ? 'json' : kind;
}

function isFile(schema: unknown): boolean {
  if (!isJsonObject(schema)) return false;
  const { format, contentMediaType, contentEncoding, anyOf, type, items } = schema;
  if (Array.isArray(anyOf)) return anyOf.some(isFile);
  if (format === 'binary') return true;
  if (type === 'array' || type === 'object' || items || contentEncoding) return false;
  return typeof contentMediaType === 'string' && !isTextType(contentMediaType);
}

function isFileList(schema: unknown): boolean {
  if (!isJsonObject(schema)) return false;
  return isFile(schema.items) || (Array.isArray(schema.anyOf) && schema.anyOf.some(isFileList));
}

function readFields(kind: Body['kind'], schema: JsonObject, encoding: unknown): Map<string, Field> {
  const fields = new Map<string, Field>();
  if (kind !== 'form' && kind !== 'multipart') return fields;
  for (const [name, source] of Object.entries(isJsonObject(encoding) ? encoding : {})) {
    if (!isJsonObject(source)) continue;
    const hasStyle = (source.style ?? source.explode ?? source.allowReserved) !== undefined;
    fields.set(name, {
      style: hasStyle ? styleOf(source, 'query') : undefined,
      contentType: typeof source.contentType === 'string' ? source.contentType : undefined,
    });
  }
  for (const [name, member] of kind === 'multipart' ? membersOf(schema) : []) {
    const field = fields.get(name);
    const contentType = field?.contentType ?? textOf(member.contentMediaType);
    // OpenAPI 3.1 describes bytes by a schema that has no type.
    const isRaw = Object.keys(member).every((keyword) => ANNOTATIONS.includes(keyword));
    if (isFile(member) || isFileList(member) || (isRaw && !isTextType(contentType ?? '')))
      fields.set(name, { contentType, isFile: true });
  }
  return fields;
}

function argumentSchema(
  kind: Body['kind'],
  mediaType: string,
  schema: JsonObject,
  fields: ReadonlyMap<string, Field>,
): JsonObject {
  if (kind === 'binary') return annotated(FILE_SCHEMA, { description: schema.description });
  if (kind === 'text')
    return schema.type === 'string' ? schema : { type: 'string', contentMediaType: mediaType };
  if (kind !== 'multipart' || !schema.properties) return schema;
  const members = membersOf(schema).map(([name, member]) => {
    if (!fields.get(name)?.isFile) return [name, member];
    const files = isFileList(member) ? { type: 'array', items: FILE_SCHEMA } : FILE_SCHEMA;
    return [name, annotated(files, { description: member.description })];
  });
  return { ...schema, properties: Object.fromEntries(members) };
}

/** Makes each member an argument, unless the body is no plain object or a parameter has one of the names. */
function addMembers(schema: JsonObject, isRequired: boolean, input: ToolInput): boolean {
  const members = membersOf(schema);
  const isPlain =
    [schema.type ?? 'object'].flat().every((type) => type === 'object' || type === 'null') &&
    Object.keys(schema).every((keyword) => OF_MEMBERS.has(keyword));
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  if (!isPlain || members.length === 0 || members.some(([name]) => input.has(name))) return false;
  if (required.some((name) => !members.some(([member]) => member === name))) return false;
  for (const [name, member] of members) {
    const isNeeded = required.includes(name);
    const note = isNeeded && !isRequired && 'Required if the request has a body.';
    const description = note ? `${member.description ?? ''} ${note}`.trim() : undefined;
    input.add(name, 'body', annotated(member, { description }), isNeeded && isRequired);
  }
  input.others = schema.additionalProperties;
  return true;
}

function membersOf({ properties }: JsonObject): [string, JsonObject][] {
  return Object.entries(isJsonObject(properties) ? properties : {}).filter(
    (entry): entry is [string, JsonObject] => isJsonObject(entry[1]),
  );
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
