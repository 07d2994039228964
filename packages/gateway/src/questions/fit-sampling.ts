import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers, stringifyJson } from '@toolyard/core/json';
import { priority } from '../repair/common-members.js';
import { contentPart } from '../repair/content.js';
import { toolResult } from '../repair/results.js';
import {
  anyObject,
  integer,
  listOf,
  members,
  objectOf,
  oneOf,
  only,
  prose,
  string,
} from '../repair/rules.js';
import type { Fitting } from './question.js';

/** The revision from which a message to a model may have each type of part. */
const SINCE = new Map<unknown, string>([
  ['text', ''],
  ['image', ''],
  ['audio', '2025-03-26'],
  ['tool_use', '2025-11-25'],
  ['tool_result', '2025-11-25'],
]);

const hintMembers = members({ name: string });

/** A stock client refuses the whole request over one of these. */
const settings = members({
  maxTokens: integer,
  systemPrompt: prose,
  temperature: only(Number.isFinite),
  stopSequences: listOf(prose),
  includeContext: oneOf('none', 'thisServer', 'allServers'),
  metadata: anyObject,
  modelPreferences: objectOf(
    members({
      hints: listOf((hint, note) => {
        if (typeof hint === 'string') return { name: hint };
        return isJsonObject(hint) ? hintMembers(hint, note) : undefined;
      }),
      costPriority: priority,
      speedPriority: priority,
      intelligencePriority: priority,
    }),
  ),
});

/** The parameters of a sampling request, as the client's revision allows them. */
export function fitSampling(asked: JsonObject, fitting: Fitting): JsonObject {
  const { revision, note, unfit } = fitting;
  const params = settings(asked, note);
  const { messages: given, maxTokens, systemPrompt } = params;
  if (!Array.isArray(given) || !given.every(isJsonObject))
    throw unfit('it has no list of messages');
  if (!Number.isInteger(maxTokens)) throw unfit('it has no whole number as maxTokens');

  const system: unknown[] = systemPrompt === undefined ? [] : [systemPrompt];
  const messages = given.flatMap((message) => {
    const { role = 'user', content } = message;
    const parts = [content ?? []]
      .flat()
      .filter((part) => part !== null)
      .map((part) => fitPart(part, fitting));
    if (role === 'system' && parts.every(({ type }) => type === 'text')) {
      note('a system message was moved to systemPrompt');
      system.push(...parts.map(({ text }) => text));
      return [];
    }
    if (role !== 'user' && role !== 'assistant')
      throw unfit('a message has a role other than "user" or "assistant"');
    // Before 2025-11-25 a message had one part.
    const contents = Array.isArray(content) && revision >= '2025-11-25' ? [parts] : parts;
    return contents.map((one) => keepExactNumbers(message, { ...message, role, content: one }));
  });
  return { ...params, messages, ...(system.length > 0 && { systemPrompt: system.join('\n\n') }) };
}

function fitPart(given: unknown, { revision, note, unfit }: Fitting): JsonObject {
  const isOfTools = isJsonObject(given) && `${given.type}`.startsWith('tool_');
  const repaired = isOfTools ? given : contentPart(given, note, [given], 0);
  const part = isJsonObject(repaired) ? repaired : {};
  const since = SINCE.get(part.type);
  if (since === undefined) {
    note('a part that no message to a model can have became text');
    const text = isJsonObject(part.resource) && part.resource.text;
    return { type: 'text', text: typeof text === 'string' ? text : stringifyJson(part) };
  }
  if (revision < since)
    throw unfit(`the client speaks MCP ${revision}, which has no ${part.type} part`);
  if (part.type !== 'tool_result') return part;
  const { structuredContent: data, ...rest } = toolResult(part, revision, note);
  // Only from 2026-07-28 on may a tool's data be other than an object.
  const fits = revision > since || isJsonObject(data);
  const structuredContent = fits ? data : data == null ? undefined : { result: data };
  return keepExactNumbers(part, { ...rest, structuredContent });
}
