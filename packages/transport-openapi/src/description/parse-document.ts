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
    const documents = yaml
      .loadAll(text, { schema, json: true, maxTotalMergeKeys: MAX_ALIASED })
      .filter((one) => one !== null);
    value = documents.length > 1 ? documents : documents[0];
  } catch (error) {
    const mark = error instanceof yaml.YAMLException ? error.mark : undefined;
    const place = mark ? ` near line ${mark.line + 1}` : '';
    throw invalidConfig(`${name} is not valid JSON or YAML${place}. ${fixFor(text, mark?.line)}`);
  }
  if (expandedSize(value, new Map()) > text.length + MAX_ALIASED) {
    throw invalidConfig(
      `The YAML aliases in ${name} refer to themselves or multiply too far. Use $ref in their place.`,
    );
  }
  return value;
}

function fixFor(text: string, line = 0): string {
  if (/^\s*```/.test(text)) return 'Remove the Markdown fence around it.';
  const near = text
    .split('\n', line + 1)
    .slice(-3)
    .join('\n');
  if (/^\s*\/[/*]/m.test(near)) return 'Remove the comment there.';
  if (near.includes('\u00a0')) return 'Replace the no-break spaces there with plain ones.';
  if (/^ *\t/m.test(near) && !/^\s*\{/.test(text)) return 'Indent with spaces, not tabs.';
  return 'Check the quotes, brackets and indentation there.';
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
