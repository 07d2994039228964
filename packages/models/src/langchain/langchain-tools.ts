import { ToolMessage } from '@langchain/core/messages';
import { DynamicStructuredTool, type ToolRunnableConfig } from '@langchain/core/tools';
import type { FrameworkToolsOptions } from '../framework-options.js';
import { DIALECTS, textOnly } from '../schema/dialects.js';
import { openToolbox, type Toolbox, type ToolSource } from '../toolbox.js';

/** Gives the `tools` of LangChain's `createAgent`, `bindTools` and LangGraph's `ToolNode`. */
export async function langchainTools(
  source: ToolSource,
  { provider, ...options }: FrameworkToolsOptions = {},
): Promise<DynamicStructuredTool[]> {
  const box = await openToolbox(source, textOnly(DIALECTS[provider ?? 'portable']), options);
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
  // LangChain's `call` judges the arguments by `this.schema`, the rewritten one, with a validator of
  // its own. It is shown the schema that allows everything, so that only the toolbox judges.
  const unchecked: DynamicStructuredTool = Object.create(tool, { schema: { value: true } });
  return Object.assign(tool, { call: tool.call.bind(unchecked) });
}
