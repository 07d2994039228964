import type { ListedTool } from '@toolyard/core';
import { type Example, exampleOf } from '../describe/example.js';
import { type Parameter, parametersOf } from '../describe/parameters.js';
import { findTool, type ToolRequest } from './find-tool.js';
import type { OperationContext } from './operation.js';

export interface Described {
  tool: ListedTool;
  /** One list for each form that the arguments may take. Nearly every tool has one at most. */
  parameters: Parameter[][];
  output: Parameter[][];
  example: Example;
}

export async function describe(
  request: ToolRequest,
  context: OperationContext,
): Promise<Described> {
  let tool = await findTool(request, context);
  // A bare name may have been found in a saved list, which starting its extension brings up to date.
  if (context.manager.status().some((one) => one.name === tool.extension && one.state === 'idle'))
    tool = await findTool(request, context, tool.extension);
  return {
    tool,
    parameters: parametersOf(tool.inputSchema),
    output: parametersOf(tool.outputSchema ?? {}),
    example: await exampleOf(tool.inputSchema),
  };
}
