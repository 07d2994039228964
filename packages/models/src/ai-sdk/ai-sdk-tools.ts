import { jsonSchema, type Tool, tool } from 'ai';
import type { FrameworkToolsOptions } from '../framework-options.js';
import type { Outcome } from '../outcome.js';
import { DIALECTS } from '../schema/dialects.js';
import { openToolbox, type ToolSource } from '../toolbox.js';

/** Gives the `tools` of the Vercel AI SDK's `generateText`, `streamText` and agents. */
export async function aiSdkTools(
  source: ToolSource,
  { provider, ...options }: FrameworkToolsOptions = {},
): Promise<Record<string, Tool<unknown, Outcome>>> {
  const box = await openToolbox(source, DIALECTS[provider ?? 'portable'], options);
  // Other providers would serialise an image into the text, at a great cost in tokens.
  const showsImages = provider === 'anthropic' || provider === 'gemini';
  return Object.fromEntries(
    box.definitions.map(({ name, description, parameters }) => [
      name,
      tool<unknown, Outcome>({
        description,
        inputSchema: jsonSchema(parameters),
        ...(provider === 'openai-strict' && { strict: true }),
        execute: (input, call) => box.call(name, input, { signal: call?.abortSignal }),
        toModelOutput({ output: { text, isError, images } }) {
          if (isError) return { type: 'error-text', value: text };
          if (!showsImages || images.length === 0) return { type: 'text', value: text };
          const shown = images.map(({ data, mimeType }) => ({
            type: 'image-data' as const,
            data,
            mediaType: mimeType,
          }));
          return { type: 'content', value: [{ type: 'text', text }, ...shown] };
        },
      }),
    ]),
  );
}
