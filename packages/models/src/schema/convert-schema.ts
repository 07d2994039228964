import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { timeBounded } from '@toolyard/sdk';
import { HALVES_REPLACED, wellFormedJson } from '../well-formed.js';
import { asJsonText } from './as-json-text.js';
import { type Conversion, type Converted, quoted, unchanged, withNotes } from './conversion.js';
import { convertFull } from './convert-full.js';
import { convertSubset } from './convert-subset.js';
import { Definitions } from './definitions.js';
import type { Dialect } from './dialects.js';
import { flattenRoot, mergeParts, PROSE } from './merge.js';
import { modernize, resolveReference } from './modernize.js';
import { outlineOf } from './outline.js';
import { Allowance, isWithin, sizeOf } from './size-limits.js';
import { withoutHalves, withoutRefusedPatterns } from './without-refused.js';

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
const MAX_STRICT_NESTING = 10;
// A schema may take a step for each of its characters, and this many more.
const SPARE_STEPS = 20_000;
const SCALAR = /^(string|number|integer|boolean)$/;
const NESTING = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', '$ref'];

type ConvertedSchema = Converted & { losses: SchemaLoss[] };

/** Rewrites the input schema of a tool to a provider's rules. One tool never costs the others. */
export function convertSchema(tool: string, root: JsonObject, dialect: Dialect): ConvertedSchema {
  try {
    return timeBounded(root, (schema: JsonObject) => rewriteToFit(tool, schema, dialect))(root);
  } catch (error) {
    // The steps, the stack or the time ran out.
    const isLate = error instanceof ToolyardError && error.code === 'TIMEOUT';
    if (!isLate && !(error instanceof RangeError)) throw error;
    const outline = rewriteToFit(tool, outlineOf(root), dialect);
    const message = 'too intricate to rewrite, so only its top-level parameters are shown';
    return {
      ...outline,
      losses: [{ tool, path: '', keyword: '$schema', message }, ...outline.losses],
    };
  }
}

/** Nearly every schema is within the limits on size, and only the others are rewritten again. */
function rewriteToFit(tool: string, root: JsonObject, dialect: Dialect): ConvertedSchema {
  const whole = rewrite(tool, root, dialect);
  const limits = dialect.subset?.maxSize;
  const size = limits && sizeOf(whole.schema);
  if (!size || isWithin(size, limits)) return whole;
  const reduced = rewrite(tool, root, dialect, new Allowance(limits, size.nameChars));
  if (isWithin(sizeOf(reduced.schema), limits)) return reduced;

  const json = wellFormedJson(JSON.stringify(root));
  const all = { type: 'object', description: `An object with the schema ${json}` };
  const wrapper = { properties: { arguments: all }, required: ['arguments'] };
  const { schema, restore } = rewrite(tool, wrapper, dialect);
  const message = "beyond the provider's limits, so all arguments are asked for as one JSON text";
  return {
    schema,
    restore(value) {
      const restored = restore(value);
      return isJsonObject(restored) ? (restored.arguments ?? restored) : restored;
    },
    losses: [{ tool, path: '', keyword: 'type', message }],
  };
}

function rewrite(
  tool: string,
  root: JsonObject,
  dialect: Dialect,
  allowance?: Allowance,
): ConvertedSchema {
  const losses = new Map<string, SchemaLoss>();
  const definitions = new Definitions();
  const beingCopied: unknown[] = [];
  const copied = new Set<unknown>();
  let copies = 0;
  let depth = 0;
  let stepsLeft = SPARE_STEPS + JSON.stringify(root).length;

  function giveUp(node: JsonObject, path: string, keyword: string): Converted {
    conversion.lose(path, keyword, 'recursive or too deep, so its shape is left open');
    if (dialect.subset) return asJsonText(node, path, conversion);
    const { description, ...shape } = node;
    const notes =
      Object.keys(shape).length > 0 ? [`A value with the schema ${quoted(shape, conversion)}`] : [];
    return { schema: withNotes(description ? { description } : {}, notes), restore: unchanged };
  }

  function convertNode(raw: unknown, path: string): Converted {
    const level = modernize(raw);
    const { $ref, ...beside } = level;
    const tooNested =
      dialect.strict && path.split(/\/(?:properties\/|items\b)/).length > MAX_STRICT_NESTING;
    const isLeaf = SCALAR.test(String(level.type)) && !NESTING.some((keyword) => keyword in level);
    // The root is a level too, and the last level can hold nothing.
    const isLast = depth + 1 >= dialect.maxDepth || tooNested;
    if (isLast && (!isLeaf || depth >= dialect.maxDepth)) return giveUp(level, path, 'depth');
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
    if (mustStop)
      return giveUp(node.description ? { description: node.description } : {}, path, '$ref');
    copied.add($ref);
    beingCopied.push(...followed);
    const converted = convertLevel(node, path, conversion);
    beingCopied.length -= followed.size;
    return converted;
  }

  const conversion: Conversion = {
    dialect,
    root,
    allowance,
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
  const whole = { ...schema, ...definitions.asKeyword() };
  const json = JSON.stringify(whole);
  const mended = wellFormedJson(json);
  if (mended !== json) conversion.lose('', '$schema', HALVES_REPLACED);
  return {
    schema: mended === json ? whole : JSON.parse(mended),
    restore,
    losses: [...losses.values()],
  };
}

function convertLevel(node: JsonObject, path: string, conversion: Conversion): Converted {
  const convert = conversion.dialect.subset ? convertSubset : convertFull;
  const shown = withoutHalves(withoutRefusedPatterns(node, path, conversion), path, conversion);
  const { schema, restore } = convert(shown.schema, path, conversion);
  return { schema, restore: (value) => shown.restore(restore(value)) };
}
