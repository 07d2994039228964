import { parseCallbackConfigArg } from '@langchain/core/callbacks/manager';
import { ToolMessage } from '@langchain/core/messages';
import { DynamicStructuredTool, type ToolRunnableConfig } from '@langchain/core/tools';
import type { ToolyardError } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import type { Definition } from '../definition.js';
import { type FrameworkToolsOptions, listenersFor } from '../framework-options.js';
import { reviewCall } from '../review-call.js';
import { DIALECTS, textOnly } from '../schema/dialects.js';
import { openToolbox, type Toolbox, type ToolOutput, type ToolSource } from '../toolbox.js';
import { decide, type GraphConfig } from './approvals.js';

type Config = ToolRunnableConfig & GraphConfig;

/** Gives the `tools` of LangChain's `createAgent`, `bindTools` and LangGraph's `ToolNode`. */
export async function langchainTools(
  source: ToolSource,
  options: FrameworkToolsOptions = {},
): Promise<DynamicStructuredTool[]> {
  const { provider, needsApproval, ...boxOptions } = options;
  const box = await openToolbox(source, textOnly(DIALECTS[provider ?? 'portable']), boxOptions);
  return box.definitions.map((definition) => toolOf(definition, box, options));
}

function toolOf(
  { name, description, parameters }: Definition,
  box: Toolbox,
  options: FrameworkToolsOptions,
) {
  const { needsApproval } = options;

  async function refusalOf(input: unknown, config?: Config): Promise<ToolyardError | undefined> {
    if (!needsApproval) return undefined;
    const review = reviewCall(box, name, input, needsApproval);
    return decide({ toolCallId: config?.toolCall?.id, review }, config);
  }

  async function answer(input: unknown, refusal: ToolyardError | undefined, config?: Config) {
    const toolCallId = config?.toolCall?.id;
    const listeners = listenersFor({ toolCallId, toolName: name }, options);
    const output = refusal
      ? box.failure(name, refusal)
      : await box.call(name, input, { signal: config?.signal, ...listeners });
    return toolCallId === undefined ? output.text : toolMessageOf(name, toolCallId, output);
  }

  const tool: DynamicStructuredTool = new DynamicStructuredTool({
    name,
    description,
    schema: parameters,
    func: async (input, _run, config) => answer(input, await refusalOf(input, config), config),
  });
  const stockCall = tool.call;

  async function call(...given: Parameters<typeof stockCall>) {
    // LangChain's `call` judges the arguments by `this.schema`, the rewritten one, with a validator of
    // its own. It is shown the schema that allows everything, so that only the toolbox judges.
    const unchecked: DynamicStructuredTool = Object.create(tool, { schema: { value: true } });
    const config: Config = parseCallbackConfigArg(given[1]);
    if (config.toolCall && config.toolCall.args === given[0]) {
      // The calls of one reply arrive here together. After LangChain's callbacks they may not.
      const refusal = await refusalOf(given[0], config);
      unchecked.func = (input, _run, current) => answer(input, refusal, current);
    }
    return stockCall.apply(unchecked, given);
  }
  return Object.assign(tool, { call });
}

function toolMessageOf(name: string, id: string, output: ToolOutput): ToolMessage {
  const { text, isError, images, structuredContent } = output;
  return new ToolMessage({
    name,
    tool_call_id: id,
    content: text,
    status: isError ? 'error' : 'success',
    // Programs take every item of the artifact for an image, so the data goes elsewhere.
    ...(images.length > 0 && { artifact: images }),
    ...(structuredContent !== undefined && {
      response_metadata: copyExactNumber(output, 'structuredContent', { structuredContent }),
    }),
  });
}
