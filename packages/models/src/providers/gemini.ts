import type { JsonObject } from '@toolyard/core';
import { DIALECTS, textOnly } from '../schema/dialects.js';
import { propertiesOf } from '../schema/merge.js';
import { type ModelToolsOptions, openToolbox, type ToolSource } from '../toolbox.js';
import type { ModelTools } from './model-tools.js';

/** Tools for Gemini's `generateContent`. `run` takes a candidate's `content`. */
export type GeminiTools = ModelTools<
  { functionDeclarations: { name: string; description: string; parameters?: JsonObject }[] },
  | {
      parts?:
        | readonly {
            text?: string | null;
            functionCall?: { id?: string | null; name?: string | null; args?: unknown } | null;
          }[]
        | null;
    }
  | null
  | undefined,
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
  const box = await openToolbox(source, textOnly(DIALECTS.gemini), options);
  // An object with no properties is refused, so a function without parameters declares none.
  const functionDeclarations = box.definitions.map(({ parameters, ...rest }) =>
    Object.keys(propertiesOf(parameters)).length > 0 ? { ...rest, parameters } : rest,
  );
  return {
    tools: functionDeclarations.length > 0 ? [{ functionDeclarations }] : [],
    losses: box.losses,
    async run(content, callOptions) {
      // A candidate that was blocked has no content.
      const calls = (content?.parts ?? []).flatMap((part) => part.functionCall ?? []);
      const room = box.newRoom();
      const parts = await Promise.all(
        calls.map(async ({ id, name: called, args }) => {
          const name = called ?? '';
          const { text, isError } = await box.call(name, args, callOptions, room);
          const response = isError ? { error: text } : { output: text };
          return { functionResponse: { ...(id ? { id } : {}), name, response } };
        }),
      );
      return parts.length > 0 ? [{ role: 'user', parts }] : [];
    },
  };
}
