import { lazyImport } from '@toolyard/sdk';
import { invalidConfig } from '../errors.js';

const loadYaml = lazyImport(() => import('js-yaml'));

/** How many values YAML's aliases may add to those that are written out. */
const MAX_ALIASED = 5_000_000;

/** Reads JSON or YAML. An error gives the line and does not quote it, since the file may be any file. */
export async function parseDocument(
  text: string,
  name: string,
): Promise<{ value: unknown; isJson: boolean }> {
  if (/^\s*</.test(text)) {
    throw invalidConfig(
      `${name} is HTML or XML. Give the description itself, which a page of API docs often links to as openapi.json.`,
    );
  }
  try {
    return { value: JSON.parse(text), isJson: true };
  } catch {
    // YAML also takes the JSON that people edit, and can tell the line of a mistake.
    return { value: await parseYaml(text, name), isJson: false };
  }
}

async function parseYaml(text: string, name: string): Promise<unknown> {
  const yaml = await loadYaml();
  let value: unknown;
  try {
    // Dates stay text in this schema. With `json`, a repeated key replaces the first, as in JSON.
    const schema = yaml.CORE_SCHEMA.withTags(yaml.mergeTag);
    const documents = yaml.loadAll(text, { schema, json: true }).filter((one) => one !== null);
    value = documents.length > 1 ? documents : documents[0];
  } catch (error) {
    const mark = error instanceof yaml.YAMLException ? error.mark : undefined;
    const place = mark ? ` near line ${mark.line + 1}` : '';
    throw invalidConfig(
      `${name} is not valid JSON or YAML${place}. Check the quotes, brackets and indentation there.`,
    );
  }
  if (expandedSize(value, new Map()) > text.length + MAX_ALIASED) {
    throw invalidConfig(
      `The YAML aliases in ${name} refer to themselves or multiply too far. Use $ref in their place.`,
    );
  }
  return value;
}

function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value !== 'object' || value === null) return 1;
  const known = sizes.get(value);
  if (known !== undefined) return known;
  sizes.set(value, Number.POSITIVE_INFINITY);
  let size = 1;
  for (const member of Object.values(value)) size += expandedSize(member, sizes);
  sizes.set(value, size);
  return size;
}
