import type { JsonObject } from '@toolyard/core';
import { DIALECTS } from '../schema/dialects.js';
import { propertiesOf } from '../schema/merge.js';
import { type ModelToolsOptions, openToolbox, type ToolSource } from '../toolbox.js';
import type { ModelTools } from './model-tools.js';

/** Tools for Gemini's `generateContent`. `run` takes a candidate's `content`. */
export type GeminiTools = ModelTools<
  { functionDeclarations: { name: string; description: string; parameters?: JsonObject }[] },
  {
    parts?: readonly {
      text?: string;
      functionCall?: { id?: string; name?: string; args?: unknown };
    }[];
  },
  {
    role: 'user';
    parts: {
      functionResponse: {
        id?: string;
        name: string;
        response: { output: string } | { error: string };
      };
    }[];
  }
>;

/** Gives the tools in the format of Gemini's `generateContent`. */
export async function geminiTools(
  source: ToolSource,
  options: ModelToolsOptions = {},
): Promise<GeminiTools> {
  const box = await openToolbox(source, DIALECTS.gemini, options);
  // An object with no properties is refused, so a function without parameters declares none.
  const functionDeclarations = box.definitions.map(({ parameters, ...rest }) =>
    Object.keys(propertiesOf(parameters)).length > 0 ? { ...rest, parameters } : rest,
  );
  return {
    tools: functionDeclarations.length > 0 ? [{ functionDeclarations }] : [],
    losses: box.losses,
    async run(content, callOptions) {
      const calls = (content.parts ?? []).flatMap((part) => part.functionCall ?? []);
      const parts = await Promise.all(
        calls.map(async ({ id, name = '', args }) => {
          const { text, isError } = await box.call(name, args, callOptions);
          const response = isError ? { error: text } : { output: text };
          return { functionResponse: { ...(id && { id }), name, response } };
        }),
      );
      return parts.length > 0 ? [{ role: 'user', parts }] : [];
    },
  };
}
