import { ToolMessage } from '@langchain/core/messages';
import {
  DynamicStructuredTool,
  ToolInputParsingException,
  type ToolRunnableConfig,
} from '@langchain/core/tools';
import type { FrameworkToolsOptions } from '../framework-options.js';
import { DIALECTS } from '../schema/dialects.js';
import { openToolbox, type Toolbox, type ToolSource } from '../toolbox.js';

/** Gives the `tools` of LangChain's `createAgent`, `bindTools` and LangGraph's `ToolNode`. */
export async function langchainTools(
  source: ToolSource,
  { provider, ...options }: FrameworkToolsOptions = {},
): Promise<DynamicStructuredTool[]> {
  const box = await openToolbox(source, DIALECTS[provider ?? 'portable'], options);
  return box.definitions.map((definition) => toolOf(definition, box));
}

function toolOf({ name, description, parameters }: Toolbox['definitions'][number], box: Toolbox) {
  async function answer(input: unknown, config?: ToolRunnableConfig) {
    const { text, isError, images } = await box.call(name, input, { signal: config?.signal });
    const id = config?.toolCall?.id;
    if (id === undefined) return text;
    const status = isError ? 'error' : 'success';
    return new ToolMessage({
      name,
      tool_call_id: id,
      content: text,
      status,
      ...(images.length > 0 && { artifact: images }),
    });
  }

  const tool: DynamicStructuredTool = new DynamicStructuredTool({
    name,
    description,
    schema: parameters,
    func: (input, _run, config) => answer(input, config),
  });
  // LangChain checks against the rewritten schema and throws without saying what is wrong. The
  // original schema has the last word, and gives text on which the model can act.
  const call = tool.call.bind(tool);
  return Object.assign(tool, {
    call: (input: unknown, config?: ToolRunnableConfig) =>
      call(input, config).catch((error: unknown) => {
        if (error instanceof ToolInputParsingException) return answer(input, config);
        throw error;
      }),
  });
}
