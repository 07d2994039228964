import type { ListedTool } from '@toolyard/core';

/** The most tools that one `search_tools` call gives. */
export const MAX_LIMIT = 100;

export const SEARCH_TOOLS: ListedTool = Object.freeze({
  name: 'search_tools',
  originalName: 'search_tools',
  extension: 'toolyard',
  description:
    'Finds tools for a task among many that are not listed here, and gives their TypeScript signatures. Use it before concluding that something cannot be done, then call them with run_code.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'What the tools should do, or a whole task.' },
      limit: { type: 'integer', minimum: 1, maximum: MAX_LIMIT, description: 'Default 5.' },
    },
    required: ['query'],
  },
  annotations: { readOnlyHint: true },
});

export const RUN_CODE: ListedTool = Object.freeze({
  name: 'run_code',
  originalName: 'run_code',
  extension: 'toolyard',
  description: [
    'Runs a script that calls the tools which search_tools found, as `await tools.NAME({ ... })`.',
    'A call gives { content, structuredContent?, isError? }: check isError. It throws if it is refused.',
    'You see only what the script returns or logs, so chain calls and filter data in it.',
    'Return an image part to see the image.',
    'It has no network, files, timers or imports, and keeps nothing for the next script.',
  ].join(' '),
  inputSchema: {
    type: 'object',
    properties: {
      code: {
        type: 'string',
        description: 'The body of an async function, in JavaScript or TypeScript.',
      },
    },
    required: ['code'],
  },
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
});
