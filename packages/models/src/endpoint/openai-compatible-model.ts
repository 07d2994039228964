import { isJsonObject, type Model, ToolyardError } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { z } from 'zod';
import { postJson } from './post-json.js';
import { postStreaming } from './post-streaming.js';
import { textOf } from './streamed-reply.js';

/** Where a model is served. */
export interface OpenaiCompatibleOptions {
  /** The URL to which `/chat/completions` is added, such as `http://localhost:11434/v1`. */
  baseUrl: string;
  /** The model's name there. */
  model: string;
  /** Sent as a bearer token. A function is asked before each request. Default none. */
  apiKey?: string | (() => Promise<string | undefined>);
  /** How long one request may take, or a streamed reply may be silent. Default 120,000. */
  timeoutMs?: number;
  /** Where `HTTPS_PROXY`, `NO_PROXY` and their kin are read. Default: the process's environment. */
  environment?: Readonly<Record<string, string | undefined>>;
}

/** A model's turn in Chat Completions. Other members are kept, since some services want them back. */
export interface AssistantMessage {
  role: 'assistant';
  content: string | null;
  /** Why the model declined, from the services that say so apart from `content`. */
  refusal?: string;
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
}

/** A model that can also hold a conversation with tools. */
export interface ChatModel extends Model {
  /** Sends messages and tools in the format of Chat Completions, and gives the model's next turn. */
  chat(request: {
    messages: readonly object[];
    tools?: readonly object[];
    signal?: AbortSignal;
    /** Asks for a stream, and gets each piece of `content`. An endpoint with no stream gives one piece. */
    onText?: (piece: string) => void;
    /** Gets the `finish_reason`, such as `stop`, `length` or `content_filter`, if there is one. */
    onFinish?: (reason: string) => void;
  }): Promise<AssistantMessage>;
}

const toolCall = z.looseObject({
  id: z
    .union([z.string(), z.number()])
    .nullish()
    .transform((id) => String(id ?? '') || `call_${crypto.randomUUID().slice(0, 8)}`),
  type: z.literal('function').catch('function'),
  function: z.object({ name: z.string(), arguments: z.preprocess(argumentsText, z.string()) }),
});
const parts = z.array(z.object({ text: z.string().nullish() })).transform(textOf);
const choice = z.object({
  message: z.looseObject({
    content: z.union([z.string(), parts]).nullish(),
    refusal: z.string().optional().catch(undefined),
    tool_calls: z.array(toolCall.transform(withoutNulls)).nullish(),
  }),
  finish_reason: z.string().catch(''),
});
const completion = z.object({ choices: z.tuple([choice], z.unknown()) });

/** A model on any endpoint that speaks OpenAI's Chat Completions. */
export function openaiCompatibleModel({
  baseUrl,
  model,
  apiKey,
  timeoutMs = 120_000,
  environment = globalThis.process?.env ?? {},
}: OpenaiCompatibleOptions): ChatModel {
  const url = completionsUrl(baseUrl);
  const chat: ChatModel['chat'] = async ({ messages, tools, signal, onText, onFinish }) => {
    const key = (typeof apiKey === 'function' ? await apiKey() : apiKey)?.trim();
    const body = { model, messages: messages.map(sendable), ...(tools?.length ? { tools } : {}) };
    const options = { key, timeoutMs, signal, environment };
    const { answer, isStreamed } = onText
      ? await postStreaming(url, body, options, onText)
      : { answer: await postJson(url, body, options), isStreamed: false };
    const parsed = completion.safeParse(answer);
    if (!parsed.success) {
      throw new ToolyardError(
        'PROTOCOL',
        `The answer from ${url.host} is not a chat completion. Check the base URL, which often ends in /v1.`,
      );
    }
    const [{ message, finish_reason }] = parsed.data.choices;
    const { content, refusal, tool_calls, ...rest } = message;
    if (content && !isStreamed) onText?.(content);
    if (finish_reason) onFinish?.(finish_reason);
    return {
      ...withoutNulls(rest),
      role: 'assistant',
      content: content ?? null,
      ...(refusal ? { refusal } : {}),
      ...(tool_calls?.length ? { tool_calls } : {}),
    };
  };
  return {
    chat,
    async complete({ system, prompt, signal }) {
      const messages = [
        ...(system ? [{ role: 'system', content: system }] : []),
        { role: 'user', content: prompt },
      ];
      return (await chat({ messages, signal })).content ?? '';
    },
  };
}

/** The message is sent back with the next request, where only the JSON of an object is taken. */
function argumentsText(given: unknown): string {
  if (typeof given !== 'string') return stringifyJson(given ?? {});
  return ['', 'null'].includes(given.trim()) ? '{}' : given;
}

/** A turn with neither text nor calls, such as a refusal, is taken back only with a string. */
function sendable(message: object): object {
  const isSilent =
    isJsonObject(message) &&
    message.role === 'assistant' &&
    (message.content ?? message.tool_calls ?? message.function_call ?? null) === null;
  return isSilent ? { ...message, content: '' } : message;
}

/** Null means absent, and a strict service refuses it where it is sent back. */
function withoutNulls<Members extends Record<string, unknown>>(members: Members): Members {
  const kept = { ...members };
  for (const key of Object.keys(kept)) if (kept[key] === null) delete kept[key];
  return kept;
}

function completionsUrl(baseUrl: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      "The model's base URL (model.base_url) must be an http or https URL without a user or password, such as http://localhost:11434/v1.",
    );
  }
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/chat/completions`;
  return url;
}
