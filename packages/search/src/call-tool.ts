import type { ListedTool } from '@toolyard/core';

export const CALL_TOOL: ListedTool = Object.freeze({
  name: 'call_tool',
  originalName: 'call_tool',
  extension: 'toolyard',
  description: 'Runs a tool that search_tools found.',
  inputSchema: {
    type: 'object',
    properties: {
      name: { type: 'string', description: 'The name that search_tools gave.' },
      arguments: {
        type: 'object',
        additionalProperties: true,
        description: "The arguments, as that tool's inputSchema describes them.",
      },
    },
    required: ['name'],
  },
});
