import { isJsonObject, type JsonObject } from '@toolyard/core';
import { changed, listOf, members, objectOf, string } from '../repair/rules.js';

/** Repairs what clients read at the top of a tool's schema. */
export const schemaMembers = members({
  $schema: string,
  required: listOf(string),
  properties: objectOf((properties) => {
    // `true` and `false` are schemas too, but not to a client.
    const odd = Object.entries(properties).filter(([, schema]) => !isJsonObject(schema));
    const stated = odd.map(([name, schema]): [string, JsonObject] => [
      name,
      schema === false ? { not: {} } : {},
    ]);
    return odd.length > 0 ? changed(properties, Object.fromEntries(stated)) : properties;
  }),
});
