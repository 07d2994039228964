import { type CallNotification, type ListedTool, ToolyardError } from '@toolyard/core';
import * as z from 'zod';
import { type Context, json, method, type Request } from './method.js';

const SUMMARY_CHARS = 240;
const none = z.object({});
const masksItself = true;

/** Listing, finding and using tools, resources and prompts. */
export function toolMethods({ yard: { manager, search }, masker, questions }: Context) {
  /** A list of thousands carries no schemas. */
  const summarise = ({ name, extension, originalName, description = '' }: ListedTool) => ({
    name,
    extension,
    originalName,
    description: masker.mask(description).slice(0, SUMMARY_CHARS),
  });

  return {
    listTools: method(
      none,
      async (_, { asker }) => (await manager.listTools(asker)).map(summarise),
      { masksItself },
    ),
    getTool: method(
      z.object({ name: z.string() }),
      async ({ name }, { asker }): Promise<ListedTool> => {
        const tool = (await manager.listTools(asker)).find((each) => each.name === name);
        if (tool) return { ...masker.maskForUse(tool), name, extension: tool.extension };
        throw new ToolyardError('TOOL_NOT_FOUND', `"${name}" is not on the list now.`);
      },
      { masksItself },
    ),
    searchTools: method(
      z.object({ query: z.string() }),
      async ({ query }, { signal, asker }) => {
        const matches = await search.find(query, { ...asker, limit: 15, signal });
        return matches.map(({ tool, score }) => ({ ...summarise(tool), score }));
      },
      { masksItself },
    ),
    callTool: method(
      z.object({ name: z.string(), args: json }),
      ({ name, args }, { signal, asker, emit }: Request<CallNotification>) =>
        manager.callTool(name, args, {
          ...asker,
          signal,
          onProgress: (progress) => emit({ type: 'progress', ...progress }),
          onLog: (entry) => emit({ type: 'log', ...entry }),
        }),
    ),
    answerQuestion: method(
      z.object({
        id: z.string(),
        action: z.enum(['accept', 'decline', 'cancel']),
        content: json.optional(),
      }),
      ({ id, ...answer }, { asker }) => questions.answer(id, answer, asker),
    ),
    listResources: method(
      none,
      async (_, { asker }) => {
        const [resources, templates] = await Promise.all([
          manager.listResources(asker),
          manager.listResourceTemplates(asker),
        ]);
        return [
          ...resources.map((resource) => ({ ...describe(resource), uri: resource.uri })),
          ...templates.map((template) => ({ ...describe(template), uri: template.uriTemplate })),
        ].map((item) => ({ ...masker.maskForUse(item), extension: item.extension }));
      },
      { masksItself },
    ),
    readResource: method(
      z.object({ uri: z.string(), extension: z.string() }),
      ({ uri, extension }, { signal, asker }) =>
        manager.readResource(uri, { ...asker, extension, signal }),
    ),
    listPrompts: method(
      none,
      async (_, { asker }) =>
        (await manager.listPrompts(asker)).map((prompt) => {
          const { name, extension } = prompt;
          return { ...masker.maskForUse(prompt), name, extension };
        }),
      { masksItself },
    ),
    getPrompt: method(
      z.object({ name: z.string(), args: z.record(z.string(), z.string()) }),
      ({ name, args }, { signal, asker }) => manager.getPrompt(name, args, { ...asker, signal }),
    ),
  };
}

function describe(item: { name: string; extension: string; description?: string }) {
  const { name, extension, description = '' } = item;
  return { name: String(name), extension, description: String(description) };
}
