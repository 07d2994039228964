import { isJsonObject, type ListedTool } from '@toolyard/core';

const IDENTIFIER = /^[a-z_$][\w$]*$/i;
const BLANKS = new Map([
  ['string', "''"],
  ['number', '0'],
  ['integer', '0'],
  ['boolean', 'false'],
  ['array', '[]'],
  ['object', '{}'],
]);

/** A call of the tool for a user to fill in, with a blank for each required argument. */
export function exampleCall({ name, inputSchema }: ListedTool): string {
  const { properties, required } = inputSchema;
  const members = (Array.isArray(required) ? required : []).map(String).map((key) => {
    const schema = isJsonObject(properties) ? properties[key] : undefined;
    const blank = BLANKS.get(String(isJsonObject(schema) && [schema.type].flat()[0])) ?? 'null';
    return `${IDENTIFIER.test(key) ? key : JSON.stringify(key)}: ${blank}`;
  });
  const member = IDENTIFIER.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  return `await tools${member}(${members.length > 0 ? `{ ${members.join(', ')} }` : '{}'})`;
}
