import { DIALECTS } from '../schema/dialects.js';
import {
  type ModelToolsOptions,
  openToolbox,
  type ParametersSchema,
  type ToolSource,
} from '../toolbox.js';
import type { ModelTools } from './model-tools.js';

/** Options of OpenAI's two formats. */
export interface OpenaiToolsOptions extends ModelToolsOptions {
  /** Uses strict function calling. Default false. */
  strict?: boolean;
}

/** Tools for Chat Completions. `run` takes the assistant's message. */
export type OpenaiTools = ModelTools<
  {
    type: 'function';
    function: { name: string; description: string; parameters: ParametersSchema; strict?: true };
  },
  {
    role?: string;
    tool_calls?:
      | readonly { id?: string | null; function?: { name: string; arguments?: unknown } | null }[]
      | null;
  },
  { role: 'tool'; tool_call_id: string; content: string }
>;

/** Tools for the Responses API. `run` takes the response. */
export type OpenaiResponsesTools = ModelTools<
  {
    type: 'function';
    name: string;
    description: string;
    parameters: ParametersSchema;
    strict: boolean;
  },
  {
    output?:
      | readonly { type: string; call_id?: unknown; name?: unknown; arguments?: unknown }[]
      | null;
  },
  { type: 'function_call_output'; call_id: string; output: string }
>;

/** Gives the tools in the format of OpenAI's Chat Completions, which many other services share. */
export async function openaiTools(
  source: ToolSource,
  { strict, ...options }: OpenaiToolsOptions = {},
): Promise<OpenaiTools> {
  const box = await openToolbox(source, DIALECTS[strict ? 'openai-strict' : 'openai'], options);
  return {
    tools: box.definitions.map((definition) => ({
      type: 'function',
      function: { ...definition, ...(strict && { strict }) },
    })),
    losses: box.losses,
    async run(message, callOptions) {
      const calls = (message.tool_calls ?? []).flatMap(({ id, function: called }) =>
        called ? { ...called, id } : [],
      );
      const room = box.newRoom();
      return Promise.all(
        calls.map(async (call) => ({
          role: 'tool' as const,
          tool_call_id: call.id ?? '',
          content: (await box.call(call.name, call.arguments, callOptions, room)).text,
        })),
      );
    },
  };
}

/** Gives the tools in the format of OpenAI's Responses API. */
export async function openaiResponsesTools(
  source: ToolSource,
  { strict = false, ...options }: OpenaiToolsOptions = {},
): Promise<OpenaiResponsesTools> {
  const box = await openToolbox(source, DIALECTS[strict ? 'openai-strict' : 'openai'], options);
  return {
    tools: box.definitions.map((definition) => ({ type: 'function', ...definition, strict })),
    losses: box.losses,
    async run({ output }, callOptions) {
      const calls = (output ?? []).filter((item) => item.type === 'function_call');
      const room = box.newRoom();
      return Promise.all(
        calls.map(async (call) => ({
          type: 'function_call_output' as const,
          call_id: String(call.call_id ?? ''),
          output: (await box.call(String(call.name), call.arguments, callOptions, room)).text,
        })),
      );
    },
  };
}
