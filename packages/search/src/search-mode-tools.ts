import type { ListedTool } from '@toolyard/core';

/** The most tools that one `search_tools` call gives. */
export const MAX_LIMIT = 100;

export const SEARCH_TOOLS: ListedTool = Object.freeze({
  name: 'search_tools',
  originalName: 'search_tools',
  extension: 'toolyard',
  description:
    'Finds tools for a task among many that are not listed here, and gives their names and input schemas. Use it before concluding that something cannot be done, then run one with call_tool.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'What a tool should do, or a whole task.' },
      limit: { type: 'integer', minimum: 1, maximum: MAX_LIMIT, description: 'Default 5.' },
    },
    required: ['query'],
  },
  outputSchema: {
    type: 'object',
    properties: { tools: { type: 'array', items: { type: 'object' } } },
    required: ['tools'],
  },
  annotations: { readOnlyHint: true },
});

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
