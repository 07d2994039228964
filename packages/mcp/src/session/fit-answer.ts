import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { copyExactNumber, keepExactNumbers } from '@toolyard/core/json';
import { withoutNullMembers } from './absent-nulls.js';

/** The answer to an elicitation. Only an accepted form has content, with its defaults filled in. */
export function fitElicited(given: JsonObject, request: JsonObject): JsonObject {
  const { content: filled, ...answer } = withoutNullMembers(given);
  if (answer.action !== 'accept' || request.mode === 'url') return keepExactNumbers(given, answer);
  const { requestedSchema: schema } = request;
  const fields = isJsonObject(schema) && isJsonObject(schema.properties) ? schema.properties : {};
  const defaults = Object.entries(fields).flatMap(([name, field]) =>
    isJsonObject(field) && field.default != null ? [[name, field.default] as const] : [],
  );
  if (defaults.length === 0 && filled === undefined) return keepExactNumbers(given, answer);
  const own = isJsonObject(filled) ? filled : {};
  const content = { ...Object.fromEntries(defaults), ...own };
  for (const [name] of defaults)
    if (!(name in own)) copyExactNumber(fields[name], 'default', content, name);
  return keepExactNumbers(given, { ...answer, content });
}

/**
 * The answer to a sampling request. It may have several parts only from 2025-11-25 on, and servers
 * of the official SDK take those only if they offered tools.
 */
export function fitSampled(given: JsonObject, request: JsonObject, revision: string): JsonObject {
  const answer: JsonObject = keepExactNumbers(given, {
    role: 'assistant',
    model: 'unknown',
    ...withoutNullMembers(given),
  });
  if (typeof answer.content === 'string') answer.content = { type: 'text', text: answer.content };
  if (request.tools !== undefined) return answer;
  const parts = [answer.content].flat().filter(isJsonObject);
  if (revision < '2025-03-26' && parts.some(({ type }) => type === 'audio'))
    throw unfit('audio', revision);
  if (!Array.isArray(answer.content)) return answer;
  const withContent = (content: unknown) => keepExactNumbers(answer, { ...answer, content });
  if (parts.length === 1) return withContent(parts[0]);
  if (parts.every(({ type }) => type === 'text'))
    return withContent({ type: 'text', text: parts.map(({ text }) => text).join('\n') });
  if (revision < '2025-11-25') throw unfit('several parts that are not all text', revision);
  return answer;
}

function unfit(what: string, revision: string): ToolyardError {
  return new ToolyardError(
    'PROTOCOL',
    `The model answered with ${what}, which MCP ${revision} cannot carry. Ask for text, or update the server.`,
  );
}
