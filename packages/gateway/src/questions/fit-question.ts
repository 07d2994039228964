import { randomUUID } from 'node:crypto';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { MODERN_REVISION, RELATED_TASK_KEY, RPC_CODE } from '@toolyard/mcp/protocol';
import { messageMeta } from '../repair/common-members.js';
import type { RepairLog } from '../repair/repair-log.js';
import { changed, members } from '../repair/rules.js';
import { type ClientCapability, declares } from './capabilities.js';
import { fitForm } from './fit-form.js';
import { fitSampling } from './fit-sampling.js';
import { type FittedQuestion, type Question, refusal } from './question.js';

/** The 1.x client never answers a request whose `_meta` is malformed. */
const questionMembers = members({ _meta: messageMeta });

/** The client to whom a question is put. */
export interface Asked {
  capabilities: JsonObject;
  revision: string;
  repairs: RepairLog;
}

/** The capability that a question needs and a client has not declared, if there is one. */
export function lackedFor(
  { method, params }: Question,
  capabilities: JsonObject,
): ClientCapability | undefined {
  const lacked = (needed: ClientCapability) =>
    declares(capabilities, needed) ? undefined : needed;
  if (method === 'elicitation/create')
    return lacked(params.mode === 'url' ? 'elicitation.url' : 'elicitation');
  if (method === 'sampling/createMessage')
    return lacked(offersTools(params) ? 'sampling.tools' : 'sampling');
  return method === 'roots/list' ? lacked('roots') : undefined;
}

/** A question in a form that the client's revision allows. Throws a refusal if there is none. */
export function fitQuestion(question: Question, { revision, repairs }: Asked): FittedQuestion {
  const { method } = question;
  const note = repairs.of(`an extension's ${method}`);
  const unfit = (reason: string) =>
    refusal(`${method} is refused, because ${reason}.`, RPC_CODE.invalidParams);
  // The gateway tells no extension that a question may be a task.
  const { task, ...params } = withoutTaskMark(questionMembers(question.params, note));
  const fitted = (next: JsonObject) => ({
    method,
    params: keepExactNumbers(question.params, next),
  });

  if (method === 'roots/list') return fitted(params);
  if (method === 'sampling/createMessage') {
    const { tools, toolChoice, ...plain } = params;
    return fitted(fitSampling(offersTools(params) ? params : plain, { revision, note, unfit }));
  }
  if (method !== 'elicitation/create') throw unfit('MCP has no such question');

  const { mode = 'form', message = '', requestedSchema, url, elicitationId, ...rest } = params;
  if (typeof message !== 'string') throw unfit('its message is not text');
  if (mode === 'url') {
    if (typeof url !== 'string' || !URL.canParse(url)) throw unfit('it has no valid URL');
    const id = revision !== MODERN_REVISION && {
      elicitationId: `${elicitationId ?? randomUUID()}`,
    };
    return fitted({ ...rest, mode, message, url: asUri(url), ...id });
  }
  if (mode !== 'form') throw unfit('its mode is neither "form" nor "url"');
  const { schema, readAnswer } = fitForm(requestedSchema, { revision, note, unfit });
  const named = revision >= '2025-11-25' && params.mode !== undefined && { mode };
  return { ...fitted({ ...rest, ...named, message, requestedSchema: schema }), readAnswer };
}

/** The mark has the server's id of its task, which no client knows. */
function withoutTaskMark(params: JsonObject): JsonObject {
  const { _meta } = params;
  if (!isJsonObject(_meta) || !(RELATED_TASK_KEY in _meta)) return params;
  return changed(params, { _meta: changed(_meta, { [RELATED_TASK_KEY]: undefined }) });
}

/** Some servers write an empty list where they offer none. */
function offersTools({ tools }: JsonObject): boolean {
  return Array.isArray(tools) ? tools.length > 0 : tools !== undefined;
}

/** Browsers take spaces and other letters in a URL, but the schema does not. */
function asUri(url: string): string {
  if (!/[^\w.~:/?#[\]@!$&'()*+,;=%-]/.test(url)) return url;
  return new URL(url).href.replace(/[ "<>\\^`{|}]/g, encodeURIComponent);
}
