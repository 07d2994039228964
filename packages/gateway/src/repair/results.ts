import { isJsonObject, type JsonObject } from '@toolyard/core';
import { MODERN_REVISION } from '@toolyard/mcp/protocol';
import { messageMeta } from './common-members.js';
import { contentPartOf } from './older-content.js';
import type { Note } from './repair-log.js';
import { resourceContents } from './resource-contents.js';
import { changed, flag, listOf, members, oneOf, only, prose, textAt } from './rules.js';

const MOST_COMPLETIONS = 100;

const RESULT = { _meta: messageMeta, resultType: oneOf('complete') };
const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;

const toolMembers = members({ ...RESULT, isError: flag });
const promptMembers = members({ ...RESULT, description: prose });
const readMembers = members({ ...RESULT, ttlMs: only(isCount) });
const completionMembers = members({ values: listOf(prose), total: only(isCount), hasMore: flag });

/** Whether a result is a round of questions for a client that can take one, and so has no content yet. */
export function asksForInput(result: JsonObject, revision: string): boolean {
  if (result?.resultType !== 'input_required' || revision !== MODERN_REVISION) return false;
  const { inputRequests, requestState } = result;
  const hasQuestions = isJsonObject(inputRequests) && Object.keys(inputRequests).length > 0;
  return hasQuestions || typeof requestState === 'string';
}

/** The result of `tools/call`, but for its `structuredContent`. */
export function toolResult(given: JsonObject, revision: string, note: Note): JsonObject {
  const result = toolMembers(given, note);
  const content = listOf(contentPartOf(revision))(result.content, note);
  return content === result.content ? result : changed(result, { content });
}

export function promptResult(given: JsonObject, revision: string, note: Note): JsonObject {
  if (asksForInput(given, revision)) return given;
  const result = promptMembers(given ?? {}, note);
  const partsOf = listOf(contentPartOf(revision));
  const messages = [result.messages ?? []].flat().flatMap((item: unknown) => {
    const message = isJsonObject(item) ? item : { content: item };
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const parts = partsOf(message.content, note);
    if (item != null && role !== message.role)
      note('a message whose role was neither "user" nor "assistant" is sent as the user\'s');
    return parts.map((content) => changed(message, { role, content }));
  });
  return changed(result, { messages });
}

/** The result of reading `uri`. */
export function readResult(given: JsonObject, uri: string, revision: string, note: Note) {
  if (asksForInput(given, revision)) return given;
  const result = readMembers(given ?? {}, note);
  const contents = listOf((item, _, holder, key) =>
    resourceContents(isJsonObject(item) ? item : { text: textAt(holder, key) }, uri, note),
  )(result.contents, note);
  return changed(result, { contents });
}

export function completionResult(given: unknown, note: Note): JsonObject {
  const completion = completionMembers(isJsonObject(given) ? given : { values: given }, note);
  const values = [completion.values ?? []].flat();
  if (values.length <= MOST_COMPLETIONS) return { completion: changed(completion, { values }) };
  note(`only the first ${MOST_COMPLETIONS} values are sent`);
  const total = Math.max(Number(completion.total ?? 0), values.length);
  const first = values.slice(0, MOST_COMPLETIONS);
  return { completion: changed(completion, { values: first, total, hasMore: true }) };
}
