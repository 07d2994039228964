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
    tool_calls?: readonly { id: string; function?: { name: string; arguments: string } }[] | null;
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
  { output: readonly { type: string; call_id?: unknown; name?: unknown; arguments?: unknown }[] },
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
    run: (message, callOptions) =>
      Promise.all(
        (message.tool_calls ?? []).flatMap(({ id, function: called }) =>
          called
            ? box
                .call(called.name, called.arguments, callOptions)
                .then(({ text }) => ({ role: 'tool' as const, tool_call_id: id, content: text }))
            : [],
        ),
      ),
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
    run: ({ output }, callOptions) =>
      Promise.all(
        output
          .filter((item) => item.type === 'function_call')
          .map(async (item) => ({
            type: 'function_call_output' as const,
            call_id: String(item.call_id),
            output: (await box.call(String(item.name), item.arguments, callOptions)).text,
          })),
      ),
  };
}
