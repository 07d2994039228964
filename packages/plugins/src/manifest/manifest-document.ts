import { messageOf } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { decodeText } from '@toolyard/sdk/text';
import type { Document, Pair } from 'yaml';
import { type PluginProblem, problemAt } from './manifest.js';

const loadYaml = lazyImport(() => import('yaml'));

type Yaml = typeof import('yaml');

const MAX_MANIFEST_BYTES = 1024 * 1024;

// Where YAML must not turn `1.10` into 1.1 or `007` into 7.
const TEXT_PLACES =
  /^(name|version|description|title|not_for|run\/.*|requires\/.*|needs\/.*|errors\/[^/]+\/message)$/;

/** A manifest's data, and the way back from a field to its line. */
export interface ManifestDocument {
  data: unknown;
  lineOf(path: readonly PropertyKey[]): number | undefined;
}

/** Reads YAML or JSON. The latter may have comments and trailing commas. */
export async function readDocument(
  bytes: Uint8Array,
  file: string,
): Promise<ManifestDocument | PluginProblem> {
  if (bytes.length > MAX_MANIFEST_BYTES) {
    return problemAt(file, undefined, 'It is larger than 1 MiB, the limit for a manifest.');
  }
  const text = withPlainLines(decodeText(bytes).text);
  const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
  const garbled = text.search(/[\uFFFD\0]/);
  if (garbled >= 0) {
    return problemAt(file, lineAt(garbled), 'This is not UTF-8 or UTF-16. Save the file as UTF-8.');
  }
  const yaml = await loadYaml();
  const json = file.endsWith('.json');
  const [document, second] = yaml
    .parseAllDocuments(json ? withoutComments(text) : text, {
      schema: json ? 'json' : 'core',
      merge: !json,
      prettyErrors: false,
      logLevel: 'error',
    })
    .filter(({ contents, errors }) => errors.length > 0 || !isBlank(yaml, contents));
  if (!document) return problemAt(file, 1, 'It is empty. Give name, version, description and run.');
  const [error] = [...document.errors, ...document.warnings.filter(isUnknownTag)];
  if (error) {
    const [offset, reason] = pastingMishap(text) ?? [error.pos[0], `${error.message}.`];
    return problemAt(
      file,
      lineAt(offset),
      `This is not valid ${json ? 'JSON' : 'YAML'}: ${reason}`,
    );
  }
  if (second) {
    return problemAt(file, lineAt(second.range[0]), 'A second document begins here. Keep one.');
  }
  keepSpelling(yaml, document);
  try {
    return { data: document.toJS(), lineOf: (path) => lineAt(offsetOf(yaml, document, path)) };
  } catch (failure) {
    return problemAt(file, undefined, `Its aliases cannot be resolved: ${messageOf(failure)}.`);
  }
}

/** Undoes repeated conversions, which leave a second byte order mark or CR CR LF. */
function withPlainLines(text: string): string {
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

/** Faults of pasted text, of which the parser sees only the consequences. */
function pastingMishap(text: string): [number, string] | undefined {
  const fence = text.search(/^```/m);
  if (fence >= 0) return [fence, 'it has a Markdown code fence. Remove the lines of backticks.'];
  const space = text.search(/^ *\u00A0|^ *"?\w+"?:\u00A0/m);
  return space >= 0 ? [space, 'it has a no-break space. Type a plain one.'] : undefined;
}

const isUnknownTag = ({ code }: { code: string }) => code === 'TAG_RESOLVE_FAILED';

const isBlank = (yaml: Yaml, node: unknown) =>
  node === null || (yaml.isScalar(node) && node.value === null);

/** Blanks comments out, so that every offset stays where it is. */
function withoutComments(json: string): string {
  return json.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (token) =>
    token.startsWith('"') ? token : token.replace(/[^\n]/g, ' '),
  );
}

/** Gives a bare number or boolean back its spelling wherever text is meant. */
function keepSpelling(yaml: Yaml, document: Document): void {
  const keyOf = ({ key }: Pair) => String(yaml.isScalar(key) ? key.value : key);
  yaml.visit(document, {
    Scalar(role, node, ancestors) {
      if (typeof node.value === 'string' || !node.source) return;
      const keys = ancestors.filter(yaml.isPair).map(keyOf);
      const field = keys.at(-1) ?? '';
      const schema = ancestors.findLast(yaml.isMap);
      const inSchema = keys[0] === 'input' || keys[0] === 'output';
      const textual =
        node.value === null
          ? inSchema && field === 'type'
          : TEXT_PLACES.test(keys.join('/')) ||
            (inSchema && /^(enum|const|default)$/.test(field) && schema?.get('type') === 'string');
      if (textual || role === 'key') node.value = node.source;
    },
  });
}

/** Where a field is written or, if it is missing, the nearest that holds it. */
function offsetOf(yaml: Yaml, document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = yaml.isMap(node)
      ? node.items.find(({ key }) => yaml.isScalar(key) && key.value === step)
      : undefined;
    const place: unknown = pair?.key ?? (yaml.isSeq(node) ? node.items[Number(step)] : undefined);
    if (!yaml.isNode(place)) break;
    offset = place.range?.[0] ?? offset;
    node = pair ? pair.value : place;
  }
  return offset;
}
