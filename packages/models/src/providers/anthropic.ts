import type { Image, Outcome } from '../outcome.js';
import { DIALECTS } from '../schema/dialects.js';
import {
  type ModelToolsOptions,
  openToolbox,
  type ParametersSchema,
  type ToolSource,
} from '../toolbox.js';
import type { ModelTools } from './model-tools.js';

interface ToolResultBlock {
  type: 'tool_result';
  tool_use_id: string;
  is_error: boolean;
  content: (
    | { type: 'text'; text: string }
    | { type: 'image'; source: { type: 'base64'; media_type: Image['mimeType']; data: string } }
  )[];
}

/** Tools for Anthropic's Messages API. `run` takes the assistant's message. */
export type AnthropicTools = ModelTools<
  { name: string; description: string; input_schema: ParametersSchema },
  {
    content?:
      | string
      | readonly { type: string; id?: string; name?: string; input?: unknown }[]
      | null;
  },
  { role: 'user'; content: ToolResultBlock[] }
>;

/** Gives the tools in the format of Anthropic's Messages API. */
export async function anthropicTools(
  source: ToolSource,
  options: ModelToolsOptions = {},
): Promise<AnthropicTools> {
  const box = await openToolbox(source, DIALECTS.anthropic, options);
  return {
    tools: box.definitions.map(({ parameters, ...rest }) => ({
      ...rest,
      input_schema: parameters,
    })),
    losses: box.losses,
    async run({ content }, callOptions) {
      const uses =
        typeof content === 'string'
          ? []
          : (content ?? []).filter(({ type }) => type === 'tool_use');
      const room = box.newRoom();
      const results = await Promise.all(
        uses.map(async ({ id, name, input }) =>
          blockOf(id ?? '', await box.call(name ?? '', input, callOptions, room)),
        ),
      );
      return results.length > 0 ? [{ role: 'user', content: results }] : [];
    },
  };
}

function blockOf(id: string, { text, isError, images }: Outcome): ToolResultBlock {
  const content: ToolResultBlock['content'] = [{ type: 'text', text }];
  // The API takes nothing but text in a result that is an error.
  for (const { data, mimeType } of isError ? [] : images) {
    content.push({ type: 'image', source: { type: 'base64', media_type: mimeType, data } });
  }
  return { type: 'tool_result', tool_use_id: id, is_error: isError, content };
}
