import { isJsonObject, type ToolyardError } from '@toolyard/core';
import { jsonSchema, type Tool, tool } from 'ai';
import { type FrameworkToolsOptions, listenersFor } from '../framework-options.js';
import { reviewCall } from '../review-call.js';
import { DIALECTS } from '../schema/dialects.js';
import { storable } from '../storable.js';
import { openToolbox, type Toolbox, type ToolOutput, type ToolSource } from '../toolbox.js';

/** Gives the `tools` of the Vercel AI SDK's `generateText`, `streamText` and agents. */
export async function aiSdkTools(
  source: ToolSource,
  { provider, needsApproval, ...options }: FrameworkToolsOptions = {},
): Promise<Record<string, Tool<unknown, ToolOutput>>> {
  const box = await openToolbox(source, DIALECTS[provider ?? 'portable'], options);
  // Other providers would serialise an image into the text, at a great cost in tokens.
  const showsImages = provider === 'anthropic' || provider === 'gemini';
  // OpenAI's Responses API takes a tool that says nothing for a strict one, and requires every field.
  const strictness =
    provider === 'anthropic' || provider === 'gemini'
      ? {}
      : { strict: provider === 'openai-strict' };
  // A call that was spared its approval because it could not be made must not get a second chance.
  const refusals = new WeakMap<object, ToolyardError>();

  async function mustAsk(name: string, input: unknown): Promise<boolean> {
    const { refusal, question } = await reviewCall(box, name, input, needsApproval);
    if (!refusal) return question !== undefined;
    if (!isJsonObject(input)) return true;
    refusals.set(input, refusal);
    return false;
  }

  return Object.fromEntries(
    box.definitions.map(({ name, description, parameters }) => [
      name,
      tool<unknown, ToolOutput>({
        description,
        inputSchema: jsonSchema(parameters, {
          validate: async (input) => ({ success: true, value: await asSent(box, name, input) }),
        }),
        ...strictness,
        ...(needsApproval && { needsApproval: (input: unknown) => mustAsk(name, input) }),
        async execute(input, call) {
          const refusal = refusals.get(Object(input));
          if (refusal) return box.failure(name, refusal);
          return box.call(name, input, {
            signal: call?.abortSignal,
            ...listenersFor({ toolCallId: call?.toolCallId, toolName: name }, options),
          });
        },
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

/**
 * The input as the SDK is to record it and show it for approval: the arguments that will be sent.
 * They are read again when the call runs, so the model's own form stays if that would change them.
 */
async function asSent(box: Toolbox, name: string, input: unknown): Promise<unknown> {
  try {
    const { args } = await box.intent(name, input);
    const shown = storable(args);
    const again = (await box.intent(name, shown)).args;
    // The first of each pair holds the types, and the second the digits.
    const isSame = JSON.stringify([again, storable(again)]) === JSON.stringify([args, shown]);
    return isSame ? shown : input;
  } catch {
    // The call meets the same error, and tells the model.
    return input;
  }
}
