import { type JsonObject, ToolyardError } from '@toolyard/core';
import { timeBounded } from '@toolyard/sdk';
import { asJsonText } from './as-json-text.js';
import { type Conversion, type Converted, unchanged } from './conversion.js';
import { convertFull } from './convert-full.js';
import { convertSubset } from './convert-subset.js';
import { Definitions } from './definitions.js';
import type { Dialect } from './dialects.js';
import { flattenRoot, mergeParts, PROSE } from './merge.js';
import { modernize, resolveReference } from './modernize.js';
import { outlineOf } from './outline.js';

/** Something in a tool's schema, or in one of its results, that a provider cannot be told as it stands. */
export interface SchemaLoss {
  /** The tool's public name. */
  tool: string;
  /** A JSON pointer to the place in the original schema, with references followed; or into the result. */
  path: string;
  /** The keyword of JSON Schema that is concerned, or `result`. */
  keyword: string;
  /** What became of it. */
  message: string;
}

// Copying references in place can double a schema at each level, so that is bounded.
const MAX_COPIES = 500;
const MAX_DEPTH = 48;
const MAX_STRICT_NESTING = 10;
// A schema may take a step for each of its characters, and this many more.
const SPARE_STEPS = 20_000;

type ConvertedSchema = Converted & { losses: SchemaLoss[] };

/** Rewrites the input schema of a tool to a provider's rules. One tool never costs the others. */
export function convertSchema(tool: string, root: JsonObject, dialect: Dialect): ConvertedSchema {
  try {
    return timeBounded(root, (schema: JsonObject) => rewrite(tool, schema, dialect))(root);
  } catch (error) {
    // The steps, the stack or the time ran out.
    const isLate = error instanceof ToolyardError && error.code === 'TIMEOUT';
    if (!isLate && !(error instanceof RangeError)) throw error;
    const outline = rewrite(tool, outlineOf(root), dialect);
    const message = 'too intricate to rewrite, so only its top-level parameters are shown';
    return {
      ...outline,
      losses: [{ tool, path: '', keyword: '$schema', message }, ...outline.losses],
    };
  }
}

function rewrite(tool: string, root: JsonObject, dialect: Dialect): ConvertedSchema {
  const losses = new Map<string, SchemaLoss>();
  const definitions = new Definitions();
  const convertLevel = dialect.subset ? convertSubset : convertFull;
  const beingCopied: unknown[] = [];
  const copied = new Set<unknown>();
  let copies = 0;
  let depth = 0;
  let stepsLeft = SPARE_STEPS + JSON.stringify(root).length;

  function giveUp(node: JsonObject, path: string, keyword: string): Converted {
    conversion.lose(path, keyword, 'recursive or too deep, so its shape is left open');
    const prose = node.description ? { description: node.description } : {};
    return dialect.subset
      ? asJsonText(prose, path, conversion)
      : { schema: prose, restore: unchanged };
  }

  function convertNode(raw: unknown, path: string): Converted {
    const { $ref, ...beside } = modernize(raw);
    const tooNested =
      dialect.strict && path.split(/\/(?:properties\/|items\b)/).length > MAX_STRICT_NESTING;
    if (depth > MAX_DEPTH || tooNested) return giveUp(beside, path, 'depth');
    const followed = new Set<unknown>();
    const node = mergeParts(raw, path, conversion, followed);
    if (followed.size === 0) return convertLevel(node, path, conversion);
    const mustStop =
      copies++ > MAX_COPIES || beingCopied.some((reference) => followed.has(reference));
    const onlyRefers = Object.keys(beside).every((keyword) => PROSE.has(keyword));
    const repeatsObject = onlyRefers && node.properties !== undefined && copied.has($ref);
    const canRefer = !dialect.openApi && resolveReference(root, $ref) !== undefined;
    if (canRefer && (mustStop || repeatsObject))
      return definitions.refer(String($ref), beside, path, conversion);
    if (mustStop) return giveUp(node, path, '$ref');
    copied.add($ref);
    beingCopied.push(...followed);
    const converted = convertLevel(node, path, conversion);
    beingCopied.length -= followed.size;
    return converted;
  }

  const conversion: Conversion = {
    dialect,
    root,
    spend(steps) {
      stepsLeft -= steps;
      if (stepsLeft < 0) throw new RangeError('The schema takes too many steps.');
    },
    lose: (path, keyword, message) =>
      losses.set(`${path} ${keyword} ${message}`, { tool, path, keyword, message }),
    convert(raw, path) {
      depth++;
      const converted = convertNode(raw, path);
      depth--;
      return converted;
    },
  };

  const { schema, restore } = convertLevel(flattenRoot(root, conversion), '', conversion);
  return {
    schema: { ...schema, ...definitions.asKeyword() },
    restore,
    losses: [...losses.values()],
  };
}
