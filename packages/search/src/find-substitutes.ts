import {
  type Attachment,
  isJsonObject,
  type JsonObject,
  type ListedTool,
  messageOf,
  type ToolCall,
} from '@toolyard/core';
import { compileArgumentCheck } from '@toolyard/sdk/schema';
import { IndexCache } from './keywords/index-cache.js';
import type { KeywordIndex } from './keywords/keyword-index.js';
import { type Terms, termsOf } from './keywords/terms.js';
import type { ToolMatch } from './shortlist.js';
import { MAX_TEXT, nameText, notForText } from './tool-text.js';

const MIN_LIKENESS = 0.45;
const MAX_CANDIDATES = 30;
const WORKING = new Set(['ready', 'idle', 'starting']);

/** Gives `findSubstitutes` for lists of tools, and keeps their indexes. */
export function substituteFinder() {
  const indexes = new IndexCache();
  return (
    call: ToolCall,
    attachment: Attachment,
    tools: readonly ListedTool[],
  ): AsyncGenerator<ToolMatch> => findSubstitutes(call, attachment, indexes.of(tools));
}

/** The working tools of an index that take the called one's arguments, the most alike first. */
async function* findSubstitutes(
  call: ToolCall,
  attachment: Attachment,
  index: KeywordIndex,
): AsyncGenerator<ToolMatch> {
  const { manager } = attachment;
  const working = new Set(
    manager.status(call).flatMap(({ name, state }) => (WORKING.has(state) ? name : [])),
  );
  const called = call.shown ?? call.tool;
  const purpose = termsOf(`${nameText(called)} ${descriptionOf(called)}`);
  const scores = index.score(purpose);
  const alike = index.tools
    .map((tool, place) => ({ tool, score: scores[place] ?? 0 }))
    .filter(
      ({ tool, score }) => score > 0 && tool.name !== called.name && working.has(tool.extension),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES)
    .map(({ tool }) => ({ tool, score: likeness(called, tool) }))
    .filter(
      ({ tool, score }) =>
        score >= MIN_LIKENESS && cosine(purpose, termsOf(notForText(tool))) < score,
    )
    .sort((a, b) => b.score - a.score);

  for (const match of alike) {
    const { name, extension, inputSchema } = match.tool;
    try {
      if (await accepts(inputSchema, call.args)) yield match;
    } catch (error) {
      attachment.warn(
        `${name} is no substitute, as its schema cannot be checked: ${messageOf(error)}`,
        extension,
      );
    }
  }
}

/** Whether a schema names every one of these arguments and finds them valid. Throws if it cannot tell. */
async function accepts(schema: JsonObject, args: JsonObject): Promise<boolean> {
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  // An argument that a tool merely tolerates would be ignored, and the answer be to another question.
  if (!Object.keys(args).every((key) => Object.hasOwn(properties, key))) return false;
  const check = await compileArgumentCheck(schema, (cause) => {
    throw cause;
  });
  return check(args).length === 0;
}

function descriptionOf(tool: ListedTool): string {
  return tool.description?.slice(0, MAX_TEXT) ?? '';
}

/** From 0 to 1. Like names help, but unlike ones do not count against like descriptions. */
function likeness(a: ListedTool, b: ListedTool): number {
  const withName = (tool: ListedTool) => termsOf(`${nameText(tool)} ${descriptionOf(tool)}`);
  return Math.max(
    cosine(termsOf(descriptionOf(a)), termsOf(descriptionOf(b))),
    cosine(withName(a), withName(b)),
  );
}

function cosine(a: Terms, b: Terms): number {
  let product = 0;
  for (const [term, count] of a) product += count * (b.get(term) ?? 0);
  return product / (Math.hypot(...a.values()) * Math.hypot(...b.values())) || 0;
}
